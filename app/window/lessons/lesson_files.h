#pragma once

#include <QString>
#include <QStringList>

#include "app/session/lesson.h"

namespace burstlens::window {

/// A file, or one of the program's own. Throws FileError.
session::Lesson readLesson(const QString& path);

/// The paths of the lessons that come with the program, and of those in the user's folder.
QStringList builtInLessons();
QStringList ownLessons();
QString ownLessonFolder();

/// Copies the program's lessons into the user's folder, but never over a file that is there. Throws FileError.
void copyBuiltInLessons();

}  // namespace burstlens::window
