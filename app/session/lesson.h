#pragma once

#include "app/session/workspace.h"

namespace burstlens::session {

struct LessonStep {
    std::string title;
    std::string text;
    std::string formula;
    Workspace shown;  ///< What the step's button puts in the window.
};

struct Lesson {
    std::string title;
    std::vector<LessonStep> steps;

    /// Throws a FileError that names the line.
    static Lesson parse(const std::string& text, const std::string& path, Demos demos);
};

}  // namespace burstlens::session
