#pragma once

#include <QMainWindow>
#include <QMenu>
#include <QString>
#include <functional>

#include "app/window/help/manual_window.h"

namespace burstlens::window {

/// The manual at the present tab's page, the list of keys, and the version.
class HelpMenu : public QMenu {
public:
    /// `page` gives the manual's page for what is on screen.
    HelpMenu(QMainWindow* window, std::function<QString()> page);

private:
    ManualWindow& manual();

    QMainWindow* window_;
    ManualWindow* manual_ = nullptr;  ///< Made when it is first needed.
};

}  // namespace burstlens::window
