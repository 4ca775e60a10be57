#include "app/window/lessons/caption.h"

#include <QAbstractSpinBox>
#include <QBoxLayout>
#include <QFont>
#include <QHBoxLayout>
#include <QPainter>
#include <QPalette>
#include <QVBoxLayout>
#include <algorithm>

#include "app/inspections/parameters.h"
#include "app/session/lesson.h"
#include "app/window/qt_text.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/result_card.h"
#include "widgets/look/painting.h"
#include "widgets/look/theme.h"

namespace burstlens::window {
namespace {

/// In the window, where the inspector has the sliders.
constexpr double windowedScale = 0.78;
constexpr int mostProgressMarks = 8;

}  // namespace

Caption::Caption(Document& document, ShapeEditor& shapes, LessonPlayer& lessons)
    : document_(document),
      lessons_(lessons),
      title_(new FittedLabel("lesson-title", QFont::DemiBold)),
      text_(new FittedLabel("lesson-text")),
      formula_(new FittedLabel("lesson-formula")),
      answer_(new FittedLabel("lesson-answer", QFont::Medium)),
      position_(new FittedLabel("lesson-position")),
      formulaCard_(lineUp(Qt::Vertical, {formula_, answer_}, 0)),
      progress_(new QWidget),
      sliders_(new ParameterForm(document, shapes, nullptr)),
      columns_(new QHBoxLayout) {
    setObjectName("caption");
    setAccessibleName(tr("Caption"));
    sliders_->setObjectName("step-sliders");
    formula_->setAlignment(Qt::AlignCenter);
    for (FittedLabel* label : {title_, formula_, answer_}) label->keepLinesWhole();
    answer_->setAlignment(Qt::AlignCenter);
    answer_->setForegroundRole(QPalette::Link);
    position_->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    position_->setForegroundRole(QPalette::PlaceholderText);
    columns_->addWidget(lineUp(Qt::Vertical, {title_, text_}, 1), 54);
    columns_->addWidget(formulaCard_, 38);
    columns_->addWidget(sliders_, 0, Qt::AlignTop);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(columns_, 1);
    layout->addWidget(makeFooter());
    setPresenting(false, 1);
}

QWidget* Caption::makeFooter() {
    leave_ =
        new Button("lesson-end", {}, [this] { presents_ ? emit lessons_.presentingWanted(false) : lessons_.end(); });
    present_ = new Button("lesson-present", {.text = tr("Present"), .icon = "slideshow"},
                          [this] { emit lessons_.presentingWanted(true); });
    reset_ = new Button("lesson-set", {.text = tr("Reset"), .icon = "replay"}, [this] { lessons_.go(0); });
    back_ = new Button("lesson-back", {.text = tr("Back"), .icon = "arrow_back"}, [this] { lessons_.go(-1); });
    next_ = new Button("lesson-next", {.text = tr("Next"), .icon = "arrow_forward", .look = Button::Look::Primary},
                       [this] { lessons_.go(1); });
    present_->setToolTip(tr("Fill the screen with the picture and this caption (F11)"));
    reset_->setToolTip(tr("Set the sliders and the view as this step has them"));
    back_->setToolTip(tr("The step before (Page Up)"));
    next_->setToolTip(tr("The next step (Page Down)"));
    return lineUp(Qt::Horizontal, {progress_, position_, leave_, present_, reset_, back_, next_}, 1, 8);
}

void Caption::setPresenting(bool presents, double scale) {
    if (!presents) scale = windowedScale;
    if (presents == presents_ && scale == scale_) return;
    presents_ = presents;
    scale_ = scale;
    setFont(textFont(std::max(12.0, 15 * scale)));
    title_->setPixels(24 * scale, 15 * scale);
    title_->setFixedHeight(qRound(36 * scale));
    text_->setPixels(18 * scale, 14 * scale);
    formula_->setPixels(24 * scale, 12 * scale);
    answer_->setPixels(std::max(12.0, 15 * scale), 11 * scale);
    answer_->setFixedHeight(qRound(42 * scale));
    position_->setPixels(std::max(12.0, 15 * scale), std::max(9.0, 11 * scale));
    formulaCard_->setContentsMargins(QMargins(12, 6, 12, 10) * scale);
    sliders_->setFixedWidth(qRound(324 * scale));
    sliders_->layout()->setSpacing(qRound(6 * scale));
    columns_->setSpacing(qRound(32 * scale));
    layout()->setContentsMargins((presents ? QMargins(32, 18, 32, 12) : QMargins(20, 14, 20, 12)) * scale);
    layout()->setSpacing(qRound(12 * scale));
    if (tab_ != nullptr) showStep();
}

void Caption::showTab(Tab& tab) {
    tab_ = &tab;
    showStep();
}

/// Those that the step names, or else the tab's first that count.
std::vector<std::string> Caption::sliders() const {
    if (const session::LessonStep* step = lessons_.step(); step != nullptr && !step->sliders.empty())
        return step->sliders;
    const inspections::Parameters& parameters = document_.parameters();
    std::vector<std::string> names;
    for (const std::string& name : tab_->mainControls()) {
        const bool counts = parameters.has(name) && parameters.whyIdle(name).empty() &&
                            parameters.whyUnused(name, document_.data()->input).empty();
        if (counts && parameters.declaration(name).kind != inspections::TextKind::Source &&
            names.size() < session::mostStepSliders)
            names.push_back(name);
    }
    return names;
}

void Caption::showStep() {
    const session::LessonStep* step = lessons_.step();
    const session::Lesson& lesson = lessons_.lesson();
    const bool hasStep = step != nullptr;
    const QString dataTitle = document_.data() ? toQt(document_.data()->title) : QString();
    title_->setText(toQt(hasStep ? step->title : document_.inspection().about().title));
    text_->setText(hasStep ? toQt(step->text).trimmed() : toQt(document_.inspection().about().help) + '.');
    formula_->setText(hasStep ? toQt(step->formula) : QString());
    formula_->setVisible(!formula_->text().isEmpty());
    const QString about = toQt(lesson.summary.empty() ? lesson.title : lesson.summary);
    position_->setText(hasStep ? tr("%1 of %2").arg(lessons_.stepIndex() + 1).arg(lesson.steps.size()) +
                                     (presents_ ? "  ·  " + about : QString())
                               : dataTitle);
    progress_->setFixedWidth(
        qRound(28 * scale_ * static_cast<double>(std::min<std::size_t>(lesson.steps.size(), mostProgressMarks))));

    leave_->setFace({.text = presents_ ? tr("Leave (Esc)") : tr("End the lesson"), .look = Button::Look::Quiet});
    present_->setVisible(!presents_);
    for (Button* button : {reset_, back_, next_}) button->setVisible(hasStep);
    back_->setEnabled(lessons_.stepIndex() > 0);
    next_->setEnabled(lessons_.stepIndex() + 1 < std::ssize(lesson.steps));
    // The sliders before stay until the step's data is there.
    if (presents_ && document_.data() && (!hasStep || lessons_.isStepShown()))
        sliders_->setParameters(*tab_, sliders());
    sliders_->setVisible(presents_);
    // A box that kept the focus after Enter would take a clicker's arrow keys for its text.
    for (QAbstractSpinBox* box : sliders_->findChildren<QAbstractSpinBox*>())
        connect(box, &QAbstractSpinBox::editingFinished, box, &QWidget::clearFocus, Qt::UniqueConnection);
    showResult();
    fitHeight();
    update();
}

void Caption::showResult() {
    if (tab_ == nullptr || (!presents_ && lessons_.step() == nullptr)) return;
    const Answer answer = tab_->answerOf(document_.result());
    QString text = answer.number.isEmpty()
                       ? QString()
                       : QString("%1: %2 %3").arg(answer.quantity, answer.number, answer.aside).trimmed();
    if (!answer.facts.isEmpty()) text += '\n' + answer.facts[0].join(": ");
    answer_->setText(text);
    answer_->setVisible(lessons_.step() == nullptr || lessons_.step()->showsAnswer);
    answer_->setForegroundRole(document_.resultIsCurrent() ? QPalette::Link : QPalette::PlaceholderText);
}

/// A text that is too long for the usual height gets more, up to half of the window.
void Caption::fitHeight() {
    layout()->activate();
    const int usual = qRound(200 * scale_);
    const int around = height() - text_->height();
    const int needed = text_->width() > 100 ? around + text_->leastHeight() : 0;
    setFixedHeight(std::max(usual, std::min(needed, window()->height() / 2)));
}

void Caption::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    if (!presents_) painter.fillRect(0, 0, width(), 1, colours().line);
    fillRounded(painter, formulaCard_->geometry(), cardRadius * scale_, colours().card, colours().cardBorder);
    const auto count = std::ssize(lessons_.lesson().steps);
    const QRectF room(progress_->mapTo(this, QPoint()), progress_->size());
    for (int index = 0; index < count; ++index) {
        const double pitch = room.width() / static_cast<double>(count);
        fillRounded(painter, {room.left() + index * pitch, room.center().y() - 2 * scale_, 0.86 * pitch, 4 * scale_},
                    2 * scale_, index <= lessons_.stepIndex() ? colours().accent : colours().mute);
    }
}

}  // namespace burstlens::window
