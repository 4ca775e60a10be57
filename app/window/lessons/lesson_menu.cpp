#include "app/window/lessons/lesson_menu.h"

#include <QDesktopServices>
#include <QFileDialog>

#include "app/demos/demos.h"
#include "app/engine/file_error.h"
#include "app/io/files/byte_source.h"
#include "app/window/qt_text.h"
#include "widgets/controls.h"

namespace burstlens::window {
namespace {

QFileInfoList lessonsIn(const QString& folder) {
    return QDir(folder).entryInfoList({"*.lesson"}, QDir::Files, QDir::Name);
}

std::string builtInText(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) throw FileError(path.toStdString(), "no such lesson");
    return file.readAll().toStdString();
}

/// Never over a file that is there, which may hold a teacher's edits.
void copyLessons(const QString& folder) {
    QDir().mkpath(folder);
    for (const QFileInfo& lesson : lessonsIn(":/lessons")) {
        const QString path = QDir(folder).filePath(lesson.fileName());
        if (QFileInfo::exists(path)) continue;
        io::OutputFile copy(path.toStdString());
        copy.write(builtInText(lesson.filePath()));
        copy.commit();
    }
}

}  // namespace

session::Lesson readLesson(const QString& path) {
    const std::string name = fromQt(path);
    return session::Lesson::parse(path.startsWith(":/") ? builtInText(path) : io::readPlainText(name, 1 << 20), name,
                                  demos::allDemos());
}

void fillLessonMenu(QMenu* menu, LessonPanel& panel, const WindowParts& parts) {
    const auto start = [&panel, parts](const QString& path) {
        if (!path.isEmpty() && parts.mayLeave()) parts.workers.attempt([&] { panel.start(readLesson(path)); });
    };
    const auto add = [start](QMenu* to, const QString& text, const QString& path) {
        addCommand(to, QString(text).replace('&', "&&"), {}, [=] { start(path); });
    };
    for (const QFileInfo& lesson : lessonsIn(":/lessons"))
        add(menu, toQt(builtInText(lesson.filePath())).section('\n', 0, 0).mid(2), lesson.filePath());
    menu->addSeparator();
    const QString folder = toQt(session::userFolder("lessons"));
    QMenu* own = menu->addMenu(QObject::tr("&Your lessons"));
    QObject::connect(own, &QMenu::aboutToShow, own, [=] {
        own->clear();
        for (const QFileInfo& lesson : lessonsIn(folder)) add(own, lesson.completeBaseName(), lesson.filePath());
        own->addSeparator();
        addCommand(own, QObject::tr("&Copy the lessons above here, to edit"), {}, [=] {
            if (!parts.workers.attempt([&] { copyLessons(folder); })) return;
            emit parts.document.exported(folder);
            QDesktopServices::openUrl(QUrl::fromLocalFile(folder));
        });
    });
    addCommand(menu, QObject::tr("&Open a lesson…"), {}, [=] {
        start(QFileDialog::getOpenFileName(parts.window, QObject::tr("Open a lesson"), folder,
                                           QObject::tr("Lessons (*.lesson)")));
    });
    menu->addSeparator();
    addCommand(menu, QObject::tr("&Next step"), QObject::tr("Alt+Right"), [&panel] { panel.step(1); });
    addCommand(menu, QObject::tr("&Previous step"), QObject::tr("Alt+Left"), [&panel] { panel.step(-1); });
}

}  // namespace burstlens::window
