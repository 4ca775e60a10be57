#pragma once

#include <QMenu>
#include <QString>
#include <functional>

#include "app/window/lessons/lesson_player.h"
#include "app/window/menus/window_parts.h"
#include "app/window/preferences.h"
#include "app/window/workbench.h"
#include "widgets/look/theme.h"

namespace burstlens::window {

/// The tabs, the layers, the rail's files, the zoom and the colours, the panels and the theme.
class ViewMenu : public QMenu {
public:
    /// `theme` is "light", "dark", or empty for the last one used. `escape` is what Esc does.
    ViewMenu(const WindowParts& parts, Workbench& workbench, LessonPlayer& lessons, const QString& theme,
             const std::function<void()>& escape);

private:
    void addTabs();
    void addSteps(Workbench& workbench, LessonPlayer& lessons);
    void addTheme(const QString& theme);

    WindowParts parts_;
};

/// The theme that was asked for, or else the last one used.
Theme startingTheme(const Preferences& preferences, const QString& asked);

}  // namespace burstlens::window
