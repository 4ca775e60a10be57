#include "app/window/presentation.h"

#include <QMenuBar>

namespace burstlens::window {

Presentation::Presentation(QMainWindow* window, Workbench& workbench, LessonPlayer& lessons,
                           std::function<void()> changed)
    : QObject(window),
      window_(window),
      workbench_(workbench),
      changed_(std::move(changed)),
      action_(new QAction(tr("Pre&sentation"), this)) {
    action_->setShortcut(tr("F11"));
    action_->setCheckable(true);
    const auto turn = [this](bool on) { on ? start() : leave(); };
    connect(action_, &QAction::triggered, this, turn);
    connect(&lessons, &LessonPlayer::presentingWanted, this, turn);

    // Page Down and Page Up are the menu's.
    for (const auto& [key, by] : {std::pair(Qt::Key_Right, 1),
                                  {Qt::Key_Down, 1},
                                  {Qt::Key_Space, 1},
                                  {Qt::Key_Left, -1},
                                  {Qt::Key_Up, -1},
                                  {Qt::Key_Backspace, -1}}) {
        clicker_ << new QShortcut(key, window, [&workbench, &lessons, step = by] {
            lessons.step() != nullptr ? lessons.go(step) : workbench.rail().step(step);
        });
        clicker_.back()->setEnabled(false);
    }
}

void Presentation::start(bool fillsScreen) {
    setOn(true);
    if (fillsScreen) window_->setWindowState(window_->windowState() | Qt::WindowFullScreen);
}

void Presentation::leave() {
    setOn(false);
    window_->setWindowState(window_->windowState() & ~Qt::WindowFullScreen);
}

void Presentation::setOn(bool on) {
    action_->setChecked(on);
    for (QShortcut* key : clicker_) key->setEnabled(on);
    // The keys of a hidden menu bar work only if the window has its menus too.
    const QList<QAction*> menus = window_->menuBar()->actions();
    for (QAction* menu : menus) on ? window_->addAction(menu) : window_->removeAction(menu);
    window_->menuBar()->setVisible(!on);
    workbench_.setPresenting(on);
    changed_();
}

}  // namespace burstlens::window
