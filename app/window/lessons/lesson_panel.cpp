#include "app/window/lessons/lesson_panel.h"

#include <QBoxLayout>

#include "app/window/document.h"
#include "app/window/qt_text.h"
#include "widgets/controls.h"
#include "widgets/labels.h"

namespace burstlens::window {

LessonPanel::LessonPanel(Document& document)
    : document_(document),
      title_(heading()),
      text_(plainLabel()),
      formula_(plainLabel()),
      back_(makeButton("lesson-back", tr("◂ Back"), [this] { step(-1); })),
      next_(makeButton("lesson-next", tr("Next ▸"), [this] { step(1); })) {
    text_->setObjectName("lesson-text");
    formula_->setObjectName("lesson-formula");
    QFont italic;
    italic.setItalic(true);
    formula_->setFont(italic);
    formula_->setAlignment(Qt::AlignHCenter);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(lineUp(Qt::Horizontal,
                             {title_, back_, makeButton("lesson-set", tr("Set the sliders"), [this] { step(0); }),
                              next_, makeButton("lesson-end", tr("End"), [this] { hide(); })},
                             0, 6));
    layout->addWidget(text_);
    layout->addWidget(formula_);
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    hide();
}

void LessonPanel::start(session::Lesson lesson) {
    lesson_ = std::move(lesson);
    step_ = 0;
    show();
    step(0);
}

void LessonPanel::step(int by) {
    const auto count = static_cast<int>(lesson_.steps.size());
    if (isHidden() || step_ + by < 0 || step_ + by >= count) return;
    const session::LessonStep& now = lesson_.steps.at(step_ += by);
    title_->setText(tr("%1 of %2: %3").arg(step_ + 1).arg(count).arg(toQt(now.title)));
    text_->setText(toQt(now.text).trimmed());
    formula_->setText(toQt(now.formula));
    formula_->setVisible(!now.formula.empty());
    back_->setEnabled(step_ > 0);
    next_->setEnabled(step_ + 1 < count);
    document_.openWorkspace(now.shown);
}

}  // namespace burstlens::window
