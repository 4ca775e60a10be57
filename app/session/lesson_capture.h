#pragma once

#include <string>

#include "app/session/demo.h"
#include "app/session/lesson.h"

namespace burstlens::session {

/// Adds a step at the end of a lesson's file, or makes the file with `title`. A lesson of version 1 becomes one of
/// version 2. Throws FileError, and leaves the file as it was.
void appendStep(const std::string& path, const std::string& title, const LessonStep& step, Demos demos);

}  // namespace burstlens::session
