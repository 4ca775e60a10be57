#include "app/window/workbench.h"

#include <fmt/format.h>

#include <QBoxLayout>
#include <QVBoxLayout>
#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "app/engine/file_error.h"
#include "app/engine/text.h"
#include "app/inspections/stack/stack_inspection.h"
#include "app/session/lesson.h"
#include "app/window/document.h"
#include "app/window/picture/annotations.h"
#include "app/window/picture/layer_view.h"
#include "app/window/picture/map_view.h"
#include "app/window/picture/mark_overlay.h"
#include "app/window/pin.h"
#include "app/window/qt_text.h"
#include "app/window/tabs/all_tabs.h"
#include "widgets/controls/controls.h"
#include "widgets/look/numbers.h"
#include "widgets/picture/raster_view.h"
#include "widgets/picture/shape_tool.h"

namespace burstlens::window {
namespace {

constexpr int wideWindow = 1500;
constexpr int widthForRail = 1280;
constexpr int heightForPlots = 700;

/// By its name or its title. Null if there is none.
Card* findCard(const QList<Card*>& cards, const std::string& name) {
    const auto found = std::ranges::find_if(cards, [wanted = toQt(name)](const Card* card) {
        return card->body()->objectName() == wanted || card->title().compare(wanted, Qt::CaseInsensitive) == 0;
    });
    return found != cards.end() ? *found : nullptr;
}

}  // namespace

Workbench::Workbench(const WindowParts& parts, LessonPlayer& lessons)
    : parts_(parts),
      lessons_(lessons),
      shapes_(new ShapeEditor(parts.document, parts.picture)),
      actions_(new PictureActions(parts, *shapes_)),
      toolBar_(new ToolBar(parts, *actions_)),
      rail_(new Rail(parts)),
      survey_(new StackSurvey(parts.document, parts.workers, this)),
      dates_(new DateRail(parts.document, parts.workers, *survey_)),
      stage_(new Stage(parts.document, parts.pin, parts.workers, parts.picture)),
      strip_(new CardStrip),
      caption_(new Caption(parts.document, *shapes_, lessons)),
      inspector_(new Inspector(parts, *shapes_)),
      showsRail_(addPanelAction(tr("Show the r&ail"), "F7", "panels/rail")),
      showsInspector_(addPanelAction(tr("Show the &inspector"), "F9", "panels/inspector")),
      showsPlots_(addPanelAction(tr("Show the p&lots"), "F8", "panels/plots")) {
    const TabParts tabParts{
        .document = parts.document, .pin = parts.pin, .picture = parts.picture, .shapes = *shapes_, .home = this};
    for (const TabKind& kind : allTabs()) tabs_[kind.inspection] = kind.make(tabParts);
    measure_ = new MeasureCards(tabParts, parts.workers);
    stackCards_ = new StackCards(tabParts, *survey_);
    makeLayout();
    connectParts();
    showTab();
}

QList<Card*> Workbench::cards() const {
    const bool isStackTab = &parts_.document.inspection() == &inspections::stackInspection();
    return measure_->cards() + (isStackTab ? stackCards() + tab().cards() : tab().cards() + stackCards());
}

QAction* Workbench::addPanelAction(const QString& text, const QString& keys, const QString& key) {
    auto* action = new QAction(text, this);
    action->setShortcut(keys);
    action->setCheckable(true);
    action->setProperty("wanted", parts_.preferences.value(key, true).toBool());
    connect(action, &QAction::triggered, this, [this, action, key](bool shown) {
        action->setProperty("wanted", shown);
        parts_.preferences.set(key, shown);
        if (action == showsPlots_) unfoldsAnyway_ = shown;
        giveWay();
    });
    return panelActions_.emplace_back(action);
}

void Workbench::makeLayout() {
    stageRow_ = lineUp(Qt::Horizontal, {stage_}, -1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(toolBar_);
    layout->addWidget(
        lineUp(Qt::Horizontal, {rail_, dates_, lineUp(Qt::Vertical, {stageRow_, strip_, caption_}, 0), inspector_}, 2),
        1);
}

void Workbench::connectParts() {
    Document& document = parts_.document;
    LayerView& picture = parts_.picture;
    connect(&document, &Document::dataChanged, this, [this](bool otherData) {
        if (otherData) enlarge(nullptr);
        showTab();
    });
    connect(&document, &Document::inspectionChanged, this, [this] {
        enlarge(nullptr);
        showTab();
    });
    connect(&document, &Document::resultToShow, this, &Workbench::showResult);
    connect(&parts_.pin, &Pin::resultChanged, this, &Workbench::showResult);
    connect(&picture, &LayerView::layerChanged, this, &Workbench::showAnnotations);
    connect(&picture, &LayerView::projectionChanged, this, &Workbench::showAnnotations);
    connect(&picture.map(), &MapView::changed, this, &Workbench::showAnnotations);
    connect(&picture.view(), &RasterView::clicked, this, [this, &picture](QPointF point) {
        if (!parts_.document.data() || picture.map().addBurst(point)) return;
        const std::optional<QPointF> inLayer = picture.projection().toLayer(point);
        if (!inLayer) return;
        tab().clicked(*inLayer);
        stackCards_->clicked(*inLayer);
    });
    connect(&document, &Document::measured, this, [this] {
        if (strip_->isFolded()) showsPlots_->trigger();
        strip_->scrollToStart();
    });
    connect(&shapes_->tool(), &ShapeTool::shapeChanged, this, [this] {
        if (shapes_->tool().shape()) enlarge(nullptr);
    });
    connect(strip_, &CardStrip::foldWanted, showsPlots_, &QAction::trigger);
    connect(rail_, &Rail::countChanged, this, &Workbench::giveWay);
    connect(dates_, &DateRail::countChanged, this, &Workbench::giveWay);
    connect(survey_, &StackSurvey::changed, this, &Workbench::showAnnotations);
    connect(&document, &Document::parametersChanged, this, [this] {
        // Coregistration makes a pair of unequal sizes fit to inspect.
        if (parts_.document.data() && parts_.document.data()->input.wholeSecondary &&
            parts_.document.canInspect() != showsControls_)
            showTab();
    });
    connect(&lessons_, &LessonPlayer::stepChanged, this, &Workbench::showStep);
    for (Card* card : findChildren<Card*>()) {
        connect(card, &Card::enlargeWanted, this, [this, card] { enlarge(card == enlarged_ ? nullptr : card); });
        connect(card, &Card::wantedChanged, this, [this, card] {
            if (card == enlarged_) enlarge(nullptr);
        });
    }
}

void Workbench::showTab() {
    showsControls_ = parts_.document.canInspect();
    strip_->setCards(cards());
    inspector_->showTab(tab(), lessons_.step() != nullptr ? lessons_.step()->sliders : std::vector<std::string>());
    caption_->showTab(tab());
    placeCardOnStage();
    showAnnotations();
}

void Workbench::showResult() {
    // First, because the marks are drawn on another thread meanwhile. A result that has only gone out of date keeps
    // them.
    const Document& document = parts_.document;
    const std::uint64_t shown = std::exchange(annotatedResults_, document.resultCount());
    if (shown != annotatedResults_ || document.result() == nullptr || document.resultIsCurrent() || parts_.pin.task())
        showAnnotations();
    tab().refresh();
    const bool isOutdated = document.result() != nullptr && !document.resultIsCurrent();
    for (Card* card : tab().cards()) card->setOutdated(isOutdated);
    inspector_->showResult();
    caption_->showResult();
}

void Workbench::showAnnotations() {
    const Document& document = parts_.document;
    LayerView& picture = parts_.picture;
    if (!document.data()) return;
    Annotations ofTab = annotate({document.session().task(), document.result(), picture.shownLayer()});
    ofTab.outlines << stackCards_->outlinesOn(picture.shownLayer());
    const Annotations own = picture.map().complete(ofTab);
    std::optional<Annotations> pinned;
    if (const auto task = parts_.pin.task(); task && picture.showsPinned())
        pinned = picture.map().complete(annotate({*task, parts_.pin.result(), picture.shownLayer()}));
    picture.marks().setSource(own.marks, pinned ? std::optional(pinned->marks) : std::nullopt);
    picture.views().setOutlines(own.outlines, pinned ? std::optional(pinned->outlines) : std::nullopt);
    stage_->setLegend(own.legend);
}

void Workbench::showStep() {
    unfoldsAnyway_ = false;
    lessons_.step() == nullptr || lessons_.isStepShown() ? showTab() : caption_->showTab(tab());
    giveWay();
}

void Workbench::requirePlots(const session::Lesson& lesson) const {
    for (const session::LessonStep& step : lesson.steps) {
        const Tab& own = *tabs_.at(step.shown.current.edits.inspection);
        if (step.plot.empty() || findCard(own.cards() + stackCards(), step.plot) != nullptr) continue;
        std::vector<std::string> titles;
        for (const Card* card : own.cards()) titles.push_back(fromQt(card->title()));
        throw FileError(lesson.path, fmt::format(R"(the step "{}" names the plot "{}", and its tab has only: {})",
                                                 step.title, step.plot, joined(titles)));
    }
}

void Workbench::enlarge(Card* card) {
    enlarged_ = card;
    placeCardOnStage();
}

void Workbench::placeCardOnStage() {
    Card* wanted = enlarged_ == nullptr && lessons_.step() != nullptr
                       ? findCard(tab().cards() + stackCards(), lessons_.step()->plot)
                       : enlarged_;
    if (wanted != onStage_) {
        if (onStage_ != nullptr) {
            onStage_->setEnlarged(false);
            onStage_->showButtons(true);
            onStage_->setFont({});
        }
        strip_->lend(onStage_ = wanted);
        if (wanted != nullptr) stageRow_->layout()->addWidget(wanted);
    }
    auto* row = static_cast<QBoxLayout*>(stageRow_->layout());
    stage_->setVisible(enlarged_ == nullptr);
    row->setStretchFactor(stage_, 3);
    const int margin = enlarged_ != nullptr ? 8 : 0;
    stageRow_->setContentsMargins(margin, margin, margin, 0);
    if (wanted == nullptr) return;
    row->setStretchFactor(wanted, 2);
    wanted->setEnlarged(enlarged_ != nullptr);
    wanted->showButtons(!presents_ || enlarged_ != nullptr);
    wanted->setFont(stage_->font());
    wanted->show();
}

void Workbench::setPresenting(bool presents) {
    presents_ = presents;
    giveWay();
}

void Workbench::giveWay() {
    const QSize size = window()->size();
    const bool isWide = size.width() >= wideWindow;
    const auto isWanted = [](const QAction* action) { return action->property("wanted").toBool(); };
    // Stepping through files comes first, even where one of them holds a stack.
    const bool hasFiles = rail_->count() > 1;
    const TileList* listed = hasFiles ? static_cast<TileList*>(rail_) : dates_;
    showsRail_->setEnabled(listed->count() > 1 && size.width() >= widthForRail);
    showsRail_->setChecked(showsRail_->isEnabled() && isWanted(showsRail_));
    showsInspector_->setChecked(isWanted(showsInspector_));
    const bool isCramped = size.height() < heightForPlots || lessons_.step() != nullptr;
    showsPlots_->setChecked(isWanted(showsPlots_) && (!isCramped || unfoldsAnyway_));

    for (TileList* list : std::initializer_list<TileList*>{rail_, dates_}) {
        list->setFixedWidth(isWide ? 96 : 72);
        list->setVisible(list == listed && showsRail_->isChecked() && !presents_);
    }
    inspector_->setFixedWidth(isWide ? 304 : 288);
    inspector_->setVisible(showsInspector_->isChecked() && !presents_);
    strip_->setContentsMargins(showsRail_->isChecked() ? 0 : 8, 0, 0, 0);
    strip_->setOpenHeight(isWide ? 188 : 164);
    strip_->setFolded(!showsPlots_->isChecked());
    strip_->setVisible(!presents_);
    toolBar_->alignWith(showsRail_->isChecked() ? rail_->maximumWidth() : 0,
                        (hasFiles ? tr("%1 files") : tr("%1 dates")).arg(decimalText(listed->count(), 0)),
                        inspector_->maximumWidth());
    toolBar_->setVisible(!presents_);

    // A presentation looks the same on any screen. It is laid out for 1366 × 768.
    const double scale = std::min(size.height() / 768.0, size.width() / 1366.0);
    stage_->setInsetWanted(!presents_ && lessons_.step() == nullptr);
    stage_->setPresenting(presents_, presents_ ? 1.25 * scale : 1);
    caption_->setPresenting(presents_, scale);
    caption_->setVisible(presents_ || lessons_.step() != nullptr);
    placeCardOnStage();
}

}  // namespace burstlens::window
