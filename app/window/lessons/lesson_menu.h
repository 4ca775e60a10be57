#pragma once

#include <QMenu>
#include <QString>

#include "app/window/lessons/lesson_player.h"
#include "app/window/menus/window_parts.h"
#include "app/window/workbench.h"

namespace burstlens::window {

/// The lessons that come with the program and the user's own, the capture of a step, and the way through a lesson.
class LessonMenu : public QMenu {
public:
    LessonMenu(const WindowParts& parts, LessonPlayer& player, const Workbench& workbench);

    /// Asks about unsaved work first. `first` counts from 0.
    void start(const QString& path, int first = 0);
    QMenu* ownMenu() const { return own_; }

private:
    void listOwn();
    void capture();

    WindowParts parts_;
    LessonPlayer& player_;
    const Workbench& workbench_;
    QMenu* own_ = nullptr;
    QString lastCaptured_;
};

}  // namespace burstlens::window
