#pragma once

#include <QAction>
#include <QList>
#include <QMainWindow>
#include <QObject>
#include <QShortcut>
#include <functional>

#include "app/window/lessons/lesson_player.h"
#include "app/window/workbench.h"

namespace burstlens::window {

/// Fills the screen with the stage and its caption, and lets a clicker's keys step through the lesson or the rail.
class Presentation : public QObject {
public:
    /// `changed` is called when it starts and when it ends.
    Presentation(QMainWindow* window, Workbench& workbench, LessonPlayer& lessons, std::function<void()> changed);

    /// Checkable, for the menu.
    QAction* action() const { return action_; }
    /// A screenshot keeps its size, and so does not fill the screen.
    void start(bool fillsScreen = true);
    void leave();

private:
    void setOn(bool on);

    QMainWindow* window_;
    Workbench& workbench_;
    std::function<void()> changed_;
    QAction* action_;
    QList<QShortcut*> clicker_;
};

}  // namespace burstlens::window
