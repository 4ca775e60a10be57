#include "app/window/lessons/lesson_menu.h"

#include <QAction>
#include <QDesktopServices>
#include <QFileDialog>
#include <QFileInfo>
#include <QList>
#include <QUrl>

#include "app/window/document.h"
#include "app/window/lessons/capture_dialog.h"
#include "app/window/lessons/lesson_files.h"
#include "app/window/qt_text.h"
#include "widgets/controls/controls.h"

namespace burstlens::window {

LessonMenu::LessonMenu(const WindowParts& parts, LessonPlayer& player, const Workbench& workbench)
    : QMenu(tr("&Lessons"), parts.window), parts_(parts), player_(player) {
    for (const QString& path : builtInLessons())
        addCommand(this, QString("&%1  %2").arg(actions().size() + 1).arg(toQt(readLesson(path).title)), {},
                   [this, path] { start(path); });
    addSeparator();
    own_ = addMenu(tr("&Your lessons"));
    connect(own_, &QMenu::aboutToShow, this, &LessonMenu::listOwn);
    addCommand(this, tr("&Open a lesson…"), {}, [this] {
        start(QFileDialog::getOpenFileName(parts_.window, tr("Open a lesson"), ownLessonFolder(),
                                           tr("Lessons (*.lesson)")));
    });
    QAction* capture = addCommand(this, tr("&Capture this screen as a step…"), tr("Ctrl+K"),
                                  [this, &workbench] { captureStep(parts_, workbench, lastCaptured_); });
    addSeparator();
    const QList<QAction*> duringLesson{
        addCommand(this, tr("&Next step"), tr("Alt+Right"), [&player] { player.go(1); }),
        addCommand(this, tr("&Previous step"), tr("Alt+Left"), [&player] { player.go(-1); }),
        addCommand(this, tr("&End the lesson"), {}, [&player] { player.end(); })};

    const auto enable = [=, this] {
        capture->setEnabled(parts_.document.canInspect());
        for (QAction* action : duringLesson) action->setEnabled(player_.step() != nullptr);
    };
    enable();
    connect(&player, &LessonPlayer::stepChanged, this, enable);
    connect(&parts.document, &Document::resultChanged, this, enable);
}

void LessonMenu::start(const QString& path, int first) {
    if (!path.isEmpty() && parts_.mayLeave()) parts_.workers.attempt([&] { player_.start(readLesson(path), first); });
}

void LessonMenu::listOwn() {
    own_->clear();
    for (const QString& path : ownLessons())
        addCommand(own_, QFileInfo(path).completeBaseName().replace('&', "&&"), {}, [this, path] { start(path); });
    own_->addSeparator();
    addCommand(own_, tr("&Copy the built-in lessons here, to edit"), {}, [this] {
        if (!parts_.workers.attempt(copyBuiltInLessons)) return;
        emit parts_.document.exported(ownLessonFolder());
        QDesktopServices::openUrl(QUrl::fromLocalFile(ownLessonFolder()));
    });
}

}  // namespace burstlens::window
