#include "app/window/help/help_menu.h"

#include <QAction>
#include <QKeySequence>
#include <QMenuBar>
#include <QMessageBox>
#include <QStringList>
#include <QWidget>

#include "widgets/controls/controls.h"

namespace burstlens::window {
namespace {

QString keyRows(const QWidget& menu) {
    QString rows;
    for (const QAction* action : menu.actions()) {
        if (action->menu() != nullptr) rows += keyRows(*action->menu());
        QStringList keys;
        for (const QKeySequence& key : action->shortcuts()) keys << key.toString(QKeySequence::NativeText);
        if (!keys.isEmpty())
            rows += QString("| %1 | %2 |\n").arg(keys.join(", "), action->text().remove('&').remove("…"));
    }
    return rows;
}

/// Every menu's keys as they are now, and then those that no menu has.
QString keysPage(const QMenuBar& menus) {
    const auto table = [](const QString& title, const QString& rows) {
        return rows.isEmpty() ? rows
                              : QString("\n## %1\n\n| %2 | %3 |\n|---|---|\n%4")
                                    .arg(title, QObject::tr("Keys"), QObject::tr("Action"), rows);
    };
    QString page = QObject::tr("# Keys\n");
    for (const QAction* title : menus.actions()) page += table(title->text().remove('&'), keyRows(*title->menu()));
    return page +
           table(QObject::tr("In the picture"),
                 QObject::tr("| Arrows | Pan, or with Shift by one pixel |\n| + and − | Zoom |\n| Enter | Click at the "
                             "centre |\n| [ and ] | Move the swipe line |\n")) +
           table(QObject::tr("In a presentation"),
                 QObject::tr("| Page Down, Right, Down, Space | The next step |\n| Page Up, Left, Up, Backspace | The "
                             "step before |\n| Esc | Leave |\n")) +
           table(QObject::tr("In the gallery"),
                 QObject::tr(
                     "| A, R, U | Accept, reject, undecided |\n| N | Write a note |\n| Enter | Open the item |\n"));
}

}  // namespace

HelpMenu::HelpMenu(QMainWindow* window, std::function<QString()> page) : QMenu(tr("&Help"), window), window_(window) {
    addCommand(this, tr("&Manual"), tr("F1"), [this, page = std::move(page)] { manual().open(page()); });
    addCommand(this, tr("&Keys"), tr("Shift+F1"), [this] { manual().openKeys(keysPage(*window_->menuBar())); });
    addSeparator();
    addCommand(this, tr("&About"), {}, [this] {
        QMessageBox::about(window_, tr("Burstlens"),
                           tr("Burstlens %1\nRadar and image data, live.\nGPL-3.0-or-later.").arg(BURSTLENS_VERSION));
    });
}

ManualWindow& HelpMenu::manual() {
    if (manual_ == nullptr) manual_ = new ManualWindow(window_);
    return *manual_;
}

}  // namespace burstlens::window
