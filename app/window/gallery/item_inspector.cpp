#include "app/window/gallery/item_inspector.h"

#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QVBoxLayout>

#include "app/qa/judging.h"
#include "app/window/qt_text.h"
#include "widgets/controls/controls.h"
#include "widgets/look/numbers.h"

namespace burstlens::window {
namespace {

/// The keys stay with the list.
Button* wideButton(const QString& name, Button::Face face, QAction* action) {
    auto* button = new Button(name, std::move(face), action);
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

/// That of its first fault, or a telling one for an item without any. Empty where no number lies behind the fault.
std::string firstMeasureOf(const qa::QaItem& item) {
    if (!item.faultyMeasures.empty()) return item.faultyMeasures[0];
    if (item.isDrawn() || (item.kind == "image" && !item.reasons.empty() && !item.group.empty())) return {};
    for (const char* name : {"coherence", "closure_error_share", "sharpness", "interference_db", "no_data_share"}) {
        if (qa::measureNamed(name)->suits(item)) return name;
    }
    return "";
}

}  // namespace

ItemInspector::ItemInspector(const GalleryModel& model, const ReviewActions& actions)
    : model_(model),
      card_(new ResultCard),
      explanation_(dimLabel()),
      limit_(new LimitPanel),
      reviewTitle_(new QLabel),
      progress_(dimLabel()),
      note_(new QLineEdit),
      rows_(new MeasureRows),
      measuresFold_(new Fold("item-measures", tr("All measures"), rows_)),
      file_(new FactList),
      fileFold_(new Fold("item-file", tr("File"), file_)) {
    card_->setObjectName("item-answer");
    explanation_->setObjectName("item-reasons");
    trial_ = lineUp(Qt::Vertical,
                    {dimLabel(tr("The report and the table do not have these limits yet.")),
                     wideButton("apply-limits", {.text = tr("Apply to the results")}, actions.applyLimits)},
                    -1, 4);
    saving_ = wideButton("save-limits", {.text = tr("Apply, and save as a preset…")}, actions.saveLimits);
    QWidget* controls = lineUp(Qt::Vertical, {explanation_, limit_, trial_, saving_}, -1, 10);
    controls->setContentsMargins(15, 2, 15, 14);
    measuresFold_->setOpen(true);
    auto* scroll = new QScrollArea;
    scroll->setWidget(lineUp(Qt::Vertical, {controls, measuresFold_, fileFold_, new QWidget}, 3));
    scroll->widget()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    QWidget* top = lineUp(Qt::Vertical, {card_}, -1);
    top->setContentsMargins(7, 8, 8, 8);
    // The review stays in its place, whatever the item has above it.
    review_ = lineUp(Qt::Vertical,
                     {makeReview(actions), wideButton("inspect", {.text = tr("Open this item (Enter)")}, actions.open)},
                     -1, 8);
    review_->setContentsMargins(15, 8, 15, 12);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(1, 0, 0, 0);
    layout->addWidget(lineUp(Qt::Vertical, {top, scroll, review_}, 1));

    connect(rows_, &MeasureRows::chosen, this, [this, scroll](const std::string& measure) {
        measure_ = measure;
        isMeasureChosen_ = true;
        scroll->verticalScrollBar()->setValue(0);
        emit measureChosen();
    });
    connect(limit_, &LimitPanel::limitChosen, this, [this] { isMeasureChosen_ = true; });
}

QWidget* ItemInspector::makeReview(const ReviewActions& actions) {
    note_->setObjectName("note");
    note_->setAccessibleName(tr("Note"));
    note_->setPlaceholderText(tr("Add a note (N)"));
    progress_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    const auto quiet = [](const QString& name, const QString& text, const QString& icon, QAction* action) {
        auto* button =
            new Button(name, {.text = text, .icon = icon, .look = Button::Look::Quiet, .hidesText = true}, action);
        button->setFocusPolicy(Qt::TabFocus);
        return button;
    };
    QWidget* head =
        lineUp(Qt::Horizontal,
               {reviewTitle_, progress_, quiet("undecide", tr("Take the decision back"), "backspace", actions.undecide),
                quiet("undo-review", tr("Undo (Ctrl+Z)"), "undo", actions.undo)},
               1, 4);
    QWidget* decisions = lineUp(Qt::Horizontal,
                                {wideButton("accept", {.text = tr("Accept (A)"), .icon = "check"}, actions.accept),
                                 wideButton("reject", {.text = tr("Reject (R)"), .icon = "close"}, actions.reject)},
                                -1, 8);
    return lineUp(Qt::Vertical, {head, decisions, note_}, -1, 8);
}

void ItemInspector::showItem(const qa::QaItem* item, std::size_t selected) {
    setEnabled(item != nullptr);
    const qa::QaItem none;
    const qa::QaItem& shown = item != nullptr ? *item : none;
    if (std::exchange(id_, shown.id) != shown.id) isMeasureChosen_ = false;
    if (!isMeasureChosen_) measure_ = firstMeasureOf(shown);
    showMeasures(shown);
    item != nullptr ? showAnswer(shown) : card_->setAnswer({.quantity = tr("Result"), .number = tr("No item")}, true);
    showReview(shown, selected);

    std::vector<std::string> sentences = shown.reasons;
    sentences.insert(sentences.end(), shown.notes.begin(), shown.notes.end());
    if (shown.isDrawn()) sentences.emplace_back("Drawings and masks are checked only for duplicates and their size.");
    if (shown.subject == qa::Subject::CutOut)
        sentences.emplace_back(
            "It has a plain or transparent ground, so flat, repeated and white parts are no faults here.");
    if (spread_ && (isMeasureChosen_ || sentences.empty()))
        sentences.insert(sentences.begin(), spread_->measure->meaning);
    // The words stay as they are while the limit is dragged, so that the slider does not move under the pointer.
    if (!limit_->isDragged()) explanation_->setText(toQt(joined(sentences, "\n")));
    trial_->setVisible(model_.isTryingLimits());
    saving_->setVisible(!model_.limits().empty());
    file_->setRows(toQt(std::vector<Fact>{{"Path", shown.path}, {"Group", shown.group}}));
    fileFold_->setNote(shown.size.pixels() > 0 ? toQt(pixelSizeText(shown.size)) : QString());
}

void ItemInspector::showMeasures(const qa::QaItem& item) {
    std::vector<qa::Spread> spreads;
    spread_.reset();
    for (const qa::Measure& measure : qa::allMeasures()) {
        if (!measure.suits(item)) continue;
        spreads.push_back(qa::Spread::of(measure, model_.delivery(), item.group, model_.limits()).value());
        if (measure.name == measure_) spread_ = spreads.back();
    }
    rows_->showMeasures(item, spreads);
    measuresFold_->setVisible(!spreads.empty());
    const auto within = std::ranges::count_if(
        spreads, [&](const qa::Spread& one) { return !one.isBeyond(std::abs(item.measures.at(one.measure->name))); });
    measuresFold_->setNote(tr("%1 of %2 within limits").arg(within).arg(spreads.size()));
    limit_->setVisible(spread_.has_value());
    if (spread_) limit_->showSpread(*spread_, std::abs(item.measures.at(measure_)));
}

void ItemInspector::showAnswer(const qa::QaItem& item) {
    Answer answer{.quantity = tr("Result"),
                  .number = qa::standingWords.at(static_cast<std::size_t>(item.standing())),
                  .verdict = verdictOf(item)};
    if (item.subject != qa::Subject::None)
        answer.facts = {{tr("Checked among"), qa::subjectNames.at(static_cast<std::size_t>(item.subject))}};
    if (spread_) {
        const qa::Measure& measure = *spread_->measure;
        answer.quantity = measure.title;
        answer.value = item.measures.at(measure_);
        answer.number = typeset(toQt(measure.text(*answer.value)));
        if (spread_->values.size() >= qa::fewestToCompare)
            answer.aside = tr("median %1").arg(typeset(toQt(measure.text(spread_->median))));
    }
    card_->setAnswer(answer, false);
}

void ItemInspector::showReview(const qa::QaItem& item, std::size_t selected) {
    const std::vector<qa::QaItem>& items = model_.delivery().items;
    const auto needed = std::ranges::count_if(items, &qa::QaItem::needsReview);
    const std::map<std::string, QString> titles{{"accept", tr("Accepted")}, {"reject", tr("Rejected")}};
    const auto decided = titles.find(item.review.decision);
    reviewTitle_->setText(selected > 1              ? tr("%1 selected").arg(selected)
                          : decided != titles.end() ? decided->second
                                                    : tr("Your review"));
    progress_->setText(
        needed > 0
            ? tr("%1 of %2 done").arg(needed - std::ranges::count_if(items, &qa::QaItem::awaitsReview)).arg(needed)
            : QString());
    // A note that is being typed stays.
    if (const QString note = toQt(item.review.note); !note_->isModified() && note_->text() != note)
        note_->setText(note);
}

void ItemInspector::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(0, 0, 1, height(), colours().line);
    painter.fillRect(0, review_->mapTo(this, QPoint()).y(), width(), 1, colours().line);
}

}  // namespace burstlens::window
