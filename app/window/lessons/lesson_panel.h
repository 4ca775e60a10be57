#pragma once

#include <QWidget>

#include "app/session/lesson.h"

class QAbstractButton;
class QLabel;

namespace burstlens::window {

class Document;

/// One step of a lesson at a time, above the picture. Going to a step sets the window as the step says.
class LessonPanel : public QWidget {
public:
    explicit LessonPanel(Document& document);

    void start(session::Lesson lesson);
    void step(int by);
    const session::Lesson& lesson() const { return lesson_; }

private:
    Document& document_;
    session::Lesson lesson_;
    int step_ = 0;
    QLabel* title_;
    QLabel* text_;
    QLabel* formula_;
    QAbstractButton* back_;
    QAbstractButton* next_;
};

}  // namespace burstlens::window
