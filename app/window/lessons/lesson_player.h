#pragma once

#include <QObject>

#include "app/session/lesson.h"
#include "app/window/document.h"
#include "app/window/picture/layer_view.h"

namespace burstlens::window {

/// Goes through a lesson. Each step sets the window as it says. The lesson ends when other data is opened.
class LessonPlayer : public QObject {
    Q_OBJECT

public:
    LessonPlayer(Document& document, LayerView& picture);

    /// `first` counts from 0.
    void start(session::Lesson lesson, int first = 0);
    /// With 0, it sets the window again.
    void go(int by);
    void end();

    const session::Lesson& lesson() const { return lesson_; }
    int stepIndex() const { return index_; }
    /// Null while no lesson runs.
    const session::LessonStep* step() const { return lesson_.steps.empty() ? nullptr : &lesson_.steps.at(index_); }
    /// False while the step's data is being opened.
    bool isStepShown() const { return isStepShown_; }

signals:
    void stepChanged();
    /// The user wants to start a presentation, or to leave it.
    void presentingWanted(bool presents);

private:
    Document& document_;
    LayerView& picture_;
    session::Lesson lesson_;
    int index_ = 0;
    bool isStepShown_ = false;
    bool isOwnData_ = false;
};

}  // namespace burstlens::window
