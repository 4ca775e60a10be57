#include "app/window/lessons/lesson_menu.h"

#include <QAction>
#include <QDesktopServices>
#include <QDir>
#include <QFileDialog>
#include <QFileInfo>
#include <QList>
#include <QUrl>

#include "app/session/lesson.h"
#include "app/window/document.h"
#include "app/window/lessons/capture_dialog.h"
#include "app/window/lessons/lesson_files.h"
#include "app/window/qt_text.h"
#include "widgets/controls/controls.h"

namespace burstlens::window {

LessonMenu::LessonMenu(const WindowParts& parts, LessonPlayer& player, const Workbench& workbench)
    : QMenu(tr("&Lessons"), parts.window), parts_(parts), player_(player), workbench_(workbench) {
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
    QAction* capturing = addCommand(this, tr("&Capture this screen as a step…"), tr("Ctrl+K"), [this] { capture(); });
    addSeparator();
    const QList<QAction*> duringLesson{
        addCommand(this, tr("&Next step"), tr("Alt+Right"), [&player] { player.go(1); }),
        addCommand(this, tr("&Previous step"), tr("Alt+Left"), [&player] { player.go(-1); }),
        addCommand(this, tr("&Read the lesson's file again"), tr("Ctrl+Shift+F5"),
                   [this] { start(toQt(player_.lesson().path), player_.stepIndex()); }),
        addCommand(this, tr("&End the lesson"), {}, [&player] { player.end(); })};

    const auto enable = [=, this] {
        capturing->setEnabled(parts_.document.canInspect());
        for (QAction* action : duringLesson) action->setEnabled(player_.step() != nullptr);
    };
    enable();
    connect(&player, &LessonPlayer::stepChanged, this, enable);
    connect(&parts.document, &Document::resultChanged, this, enable);
}

void LessonMenu::start(const QString& path, int first) {
    if (path.isEmpty() || !parts_.mayLeave()) return;
    parts_.workers.attempt([&] {
        const session::Lesson lesson = readLesson(path);
        workbench_.requirePlots(lesson);
        player_.start(lesson, first);
    });
}

void LessonMenu::capture() {
    if (const QString playing = toQt(player_.lesson().path); ownLessons().contains(playing))
        lastCaptured_ = QFileInfo(playing).completeBaseName();
    captureStep(parts_, workbench_, lastCaptured_);
}

void LessonMenu::listOwn() {
    own_->clear();
    for (const QString& path : ownLessons())
        addCommand(own_, QFileInfo(path).completeBaseName().replace('&', "&&"), {}, [this, path] { start(path); });
    own_->addSeparator();
    addCommand(own_, tr("Show their &folder"), {}, [] {
        if (QDir().mkpath(ownLessonFolder())) QDesktopServices::openUrl(QUrl::fromLocalFile(ownLessonFolder()));
    });
    addCommand(own_, tr("&Copy the built-in lessons here, to edit"), {}, [this] {
        if (!parts_.workers.attempt(copyBuiltInLessons)) return;
        emit parts_.document.exported(ownLessonFolder());
        QDesktopServices::openUrl(QUrl::fromLocalFile(ownLessonFolder()));
    });
}

}  // namespace burstlens::window
