#include "app/window/lessons/lesson_files.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QIODevice>
#include <string>

#include "app/demos/demos.h"
#include "app/engine/file_error.h"
#include "app/io/files/byte_source.h"
#include "app/io/output/output_file.h"
#include "app/session/settings.h"
#include "app/window/qt_text.h"

namespace burstlens::window {
namespace {

QStringList lessonsIn(const QString& folder) {
    QStringList paths;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.lesson"}, QDir::Files, QDir::Name))
        paths << file.filePath();
    return paths;
}

std::string builtInText(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) throw FileError(path.toStdString(), "no such lesson");
    return file.readAll().toStdString();
}

}  // namespace

session::Lesson readLesson(const QString& path) {
    const std::string name = fromQt(path);
    return session::Lesson::parse(
        path.startsWith(":/") ? builtInText(path) : io::readPlainText(name, session::largestLesson), name,
        demos::allDemos());
}

QStringList builtInLessons() { return lessonsIn(":/lessons"); }

QStringList ownLessons() { return lessonsIn(ownLessonFolder()); }

QString ownLessonFolder() { return toQt(session::userFolder("lessons")); }

void copyBuiltInLessons() {
    QDir().mkpath(ownLessonFolder());
    for (const QString& lesson : builtInLessons()) {
        const QString path = QDir(ownLessonFolder()).filePath(QFileInfo(lesson).fileName());
        if (QFileInfo::exists(path)) continue;
        io::OutputFile copy(fromQt(path));
        copy.write(builtInText(lesson));
        copy.commit();
    }
}

}  // namespace burstlens::window
