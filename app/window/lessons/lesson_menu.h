#pragma once

#include <QMenu>

#include "app/window/lessons/lesson_panel.h"
#include "app/window/menus/window_parts.h"

namespace burstlens::window {

/// The lessons that come with the program, then those in the user's folder.
void fillLessonMenu(QMenu* menu, LessonPanel& panel, const WindowParts& parts);

/// A file, or one of the program's own under ":/lessons". Throws FileError.
session::Lesson readLesson(const QString& path);

}  // namespace burstlens::window
