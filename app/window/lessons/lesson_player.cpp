#include "app/window/lessons/lesson_player.h"

#include <fmt/format.h>

#include <QTimer>
#include <filesystem>
#include <string>

#include "app/engine/file_error.h"

namespace burstlens::window {

LessonPlayer::LessonPlayer(Document& document, LayerView& picture) : document_(document), picture_(picture) {
    connect(&document, &Document::dataChanged, this, [this](bool otherData) {
        if (!otherData) return;
        // If it is a step's, that says so before the next event.
        isOwnData_ = false;
        QTimer::singleShot(0, this, [this, lesson = lesson_.title] {
            if (!isOwnData_ && lesson == lesson_.title) end();
        });
    });
}

void LessonPlayer::start(session::Lesson lesson, int first) {
    if (first >= std::ssize(lesson.steps))
        throw InvalidArgument(fmt::format("the lesson has {} steps, and no step {}", lesson.steps.size(), first + 1));
    // Now, and not in front of the class.
    for (const session::LessonStep& step : lesson.steps) {
        for (const std::string& file : step.shown.files) {
            if (std::error_code ignored; !std::filesystem::exists(file, ignored))
                throw FileError(lesson.path,
                                fmt::format(R"(the step "{}" needs {}, which is not there)", step.title, file));
        }
    }
    lesson_ = std::move(lesson);
    index_ = first;
    go(0);
}

void LessonPlayer::go(int by) {
    if (index_ + by < 0 || index_ + by >= std::ssize(lesson_.steps)) return;
    index_ += by;
    isStepShown_ = false;
    document_.openWorkspace(step()->shown, [this, style = step()->style] {
        isOwnData_ = isStepShown_ = true;
        picture_.setStyle(style);
        emit stepChanged();
    });
    emit stepChanged();
}

void LessonPlayer::end() {
    if (step() == nullptr) return;
    lesson_ = {};
    index_ = 0;
    emit stepChanged();
}

}  // namespace burstlens::window
