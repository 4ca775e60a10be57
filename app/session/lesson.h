#pragma once

#include "app/session/workspace.h"

namespace burstlens::session {

struct LessonStep {
    std::string title;
    std::string text;
    std::string formula;
    Workspace shown;                   ///< What the step's button puts in the window.
    ColourStyle style;                 ///< Of the shown layer.
    std::vector<std::string> sliders;  ///< By their flags: the inspection's, or else the demo's.
    std::string plot;                  ///< The name of the one that is shown beside the picture.
    bool showsAnswer = true;           ///< Under the formula.
};

inline constexpr std::size_t mostStepSliders = 2;
inline constexpr int largestLesson = 1 << 20;  ///< In bytes.

struct Lesson {
    std::string path;
    int version = 1;
    std::string summary;
    std::string title;
    std::vector<LessonStep> steps;

    /// Throws a FileError that names the line.
    static Lesson parse(const std::string& text, const std::string& path, Demos demos);
};

}  // namespace burstlens::session
