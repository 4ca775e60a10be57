#pragma once

#include <QPaintEvent>
#include <QResizeEvent>
#include <QWidget>
#include <string>
#include <vector>

#include "app/window/document.h"
#include "app/window/inspector/parameter_form.h"
#include "app/window/lessons/lesson_player.h"
#include "app/window/picture/shape_editor.h"
#include "app/window/tabs/tab.h"
#include "widgets/controls/button.h"
#include "widgets/controls/fitted_label.h"

class QBoxLayout;

namespace burstlens::window {

/// Under the stage: a step's text and formula, the answer, and the way to the other steps. In a presentation it has the
/// step's sliders too. Without a lesson, it presents the tab.
class Caption : public QWidget {
public:
    Caption(Document& document, ShapeEditor& shapes, LessonPlayer& lessons);

    /// `scale` counts in a presentation alone.
    void setPresenting(bool presents, double scale);
    void showTab(Tab& tab);
    void showResult();

protected:
    void paintEvent(QPaintEvent*) override;
    void resizeEvent(QResizeEvent*) override { fitHeight(); }

private:
    QWidget* makeFooter();
    std::vector<std::string> sliders() const;
    void showStep();
    void fitHeight();

    Document& document_;
    LessonPlayer& lessons_;
    Tab* tab_ = nullptr;
    bool presents_ = false;
    double scale_ = 0;
    FittedLabel* title_;
    FittedLabel* text_;
    FittedLabel* formula_;
    FittedLabel* answer_;
    FittedLabel* position_;
    QWidget* formulaCard_;
    QWidget* progress_;
    ParameterForm* sliders_;
    QBoxLayout* columns_;
    Button* leave_;
    Button* present_;
    Button* reset_;
    Button* back_;
    Button* next_;
};

}  // namespace burstlens::window
