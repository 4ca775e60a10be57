#include "app/window/picture/layer_view.h"

#include <QActionGroup>
#include <QElapsedTimer>
#include <QGridLayout>
#include <QMenu>

#include "app/window/picture/layer_bar.h"
#include "app/window/picture/mark_overlay.h"
#include "app/window/qt_text.h"
#include "widgets/colour_bar.h"
#include "widgets/compared_view.h"
#include "widgets/controls.h"
#include "widgets/overview_inset.h"

namespace burstlens::window {
namespace {

constexpr std::size_t mostStretches = 256;

std::string scaleCaption(const Layer& layer) {
    const bool isColour = layer.green.raster != nullptr;
    const bool sharesOneRange =
        layer.colour.range && layer.colour.range == layer.green.range && layer.colour.range == layer.blue.range;
    std::string caption = layer.scaleTitle.empty() ? layer.title : layer.scaleTitle;
    if (layer.colour.quantity == Quantity::Phase && !layer.backdrop) caption = "Phase";
    if (isColour && !sharesOneRange) caption = "Red; green and blue have their own stretch";
    if (!layer.unit.empty() && layer.readout.empty()) caption += " (" + layer.unit + ')';
    return caption;
}

}  // namespace

LayerView::LayerView(Document& document, Pin& pin, Workers& workers, QWidget* parent)
    : QWidget(parent),
      document_(document),
      pin_(pin),
      workers_(workers),
      views_(new ComparedView),
      view_(&views_->main()),
      colourBar_(new ColourBar),
      bar_(new LayerBar),
      marks_(new MarkOverlay(views_, workers)) {
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(bar_, 0, 0, 1, 2);
    layout->addWidget(views_, 1, 0);
    layout->addWidget(colourBar_, 1, 1);
    addCommands();
    addComparison();

    connect(&pin, &Pin::changed, this, &LayerView::refresh);
    connect(&document, &Document::workspaceOpened, this,
            [this](const session::Workspace& workspace) { restore(workspace.view); });
    connect(&document, &Document::dataChanged, this, &LayerView::reset);
    connect(&document, &Document::inspectionChanged, this, &LayerView::refresh);
    connect(&document, &Document::parametersChanged, this, &LayerView::refresh);
    connect(&document, &Document::cancelledChanged, this, &LayerView::showBadges);
    connect(view_, &RasterView::viewChanged, this, &LayerView::requestFrame);
    connect(bar_, &LayerBar::layerChosen, this, &LayerView::setLayer);
    connect(bar_, &LayerBar::coloursChosen, this, [this](ColourMap map) {
        chosenColours_[shown_.id] = map;
        refresh();
    });
}

void LayerView::addCommands() {
    actions_ << bar_->addCommand(tr("Fit"), tr("Ctrl+0"), tr("Show the whole scene"), [this] { view_->fit(); });
    actions_ << bar_->addCommand(tr("1:1"), tr("Ctrl+9"), tr("One screen pixel for each sample"),
                                 [this] { view_->zoomToPixels(); });
    actions_ << (groundProportions_ = bar_->addCommand(tr("Ground proportions"), tr("Ctrl+G"),
                                                       tr("Draw pixels with their shape on the ground"),
                                                       [this] { view_->setAspect(aspectOf(shown_)); }));
    groundProportions_->setCheckable(true);
    groundProportions_->setChecked(true);
    actions_ << bar_->addCommand(tr("Stretch"), tr("Ctrl+T"), tr("Fit the scale to the pixels in view"), [this] {
        stretches_.clear();
        workers_.cancel(Workers::Picture);
        requestFrame();
    });
    auto* targets = new QMenu(tr("Use in"), this);
    for (const inspections::Inspection* target : inspections::allInspections()) {
        if (!target->defaults().takesSource()) continue;
        QAction* action = addCommand(targets, toQt(target->about().title), {},
                                     [this, target] { document_.useLayerIn(*target, shown_.id); });
        connect(targets, &QMenu::aboutToShow, this,
                [=, this] { action->setEnabled(shown_.colour.raster && document_.canUseLayerIn(*target)); });
    }
    actions_ << targets->menuAction();
    targets->menuAction()->setToolTip(tr("Make this layer the input of another tab"));
    bar_->addMenu(targets);
}

void LayerView::addComparison() {
    bar_->addSeparator();
    QAction* pin = bar_->addCommand(tr("Pin as A"), tr("Ctrl+P"), tr("Keep this result, to compare others with"),
                                    [this] { pin_.set(); });
    auto* menu = new QMenu(tr("Compare"), this);
    auto* modes = new QActionGroup(menu);
    const std::array titles{tr("Swipe"), tr("Flicker"), tr("Difference"), tr("Side by side")};
    for (std::size_t index = 0; index < titles.size(); ++index) {
        const std::string mode = session::comparisonModes.at(index);
        QAction* action = modes->addAction(
            addCommand(menu, titles.at(index), tr("Alt+%1").arg(index + 1), [=, this] { compareBy(mode); }));
        action->setCheckable(true);
        connect(this, &LayerView::recipeChanged, action, [=, this] { action->setChecked(comparison_ == mode); });
    }
    addCommand(menu, tr("Unpin"), tr("Ctrl+Shift+P"), [this] { pin_.clear(); });
    const auto enable = [this, menu] {
        menu->menuAction()->setEnabled(pin_.variant() != nullptr);
        for (QAction* action : menu->actions()) action->setEnabled(pin_.variant() != nullptr);
    };
    enable();
    connect(&pin_, &Pin::changed, this, enable);
    bar_->addMenu(menu);
    compareActions_ << pin << menu->actions();
}

void LayerView::compareBy(const std::string& mode) {
    comparison_ = mode;
    refresh();
}

session::ViewState LayerView::state() const {
    session::ViewState now{
        .colours = chosenColours_, .groundProportions = groundProportions_->isChecked(), .comparison = comparison_};
    for (const auto& [inspection, layer] : chosenLayers_) now.layers[inspection->about().name] = layer;
    if (const QRectF place = wantedPlace_.value_or(view_->visibleRect()); wantedPlace_ || !view_->isFitted())
        now.visible = {place.x(), place.y(), place.width(), place.height()};
    return now;
}

void LayerView::restore(const session::ViewState& state) {
    chosenLayers_.clear();
    for (const auto& [name, layer] : state.layers) {
        if (const inspections::Inspection* inspection = inspections::inspectionNamed(name))
            chosenLayers_[inspection] = layer;
    }
    chosenColours_ = state.colours;
    groundProportions_->setChecked(state.groundProportions);
    if (const auto& place = state.visible) wantedPlace_ = QRectF((*place)[0], (*place)[1], (*place)[2], (*place)[3]);
    workers_.cancel(Workers::Picture);
    compareBy(state.comparison);
}

QImage LayerView::snapshot() {
    const bool hasInset = view_->inset().isVisible();
    view_->inset().hide();
    const QImage image = grab(views_->geometry() | colourBar_->geometry()).toImage();
    view_->inset().setVisible(hasInset);
    return image;
}

void LayerView::setLayer(const std::string& id) {
    chosenLayers_[&document_.inspection()] = id;
    refresh();
}

void LayerView::nextLayer(int step) { bar_->nextLayer(step); }

void LayerView::showLayerForShapes() {
    if (!shown_.takesShapes) setLayer(layerForShapes_);
}

void LayerView::refresh() {
    insetIsCurrent_ = false;
    requestFrame();
    emit recipeChanged();
}

void LayerView::reset(bool otherData) {
    stretches_.clear();
    shown_ = {};
    shownIsCompared_ = false;
    wantedPlace_.reset();
    views_->setBefore({}, {}, {}, ComparedView::Swipe);
    provisional_ = insetIsCurrent_ = false;
    const Field scene = document_.data()->input.first();
    sceneSpacing_ = scene.grid.spacing;
    view_->setScene(toQt(scene.size()));
    if (otherData) view_->fit();
    view_->setAspect(aspectOf(shown_));
    showBadges();
    emit recipeChanged();
}

double LayerView::aspectOf(const Layer& layer) const {
    const std::optional<PixelSpacing> spacing = layer.grid.spacing ? layer.grid.spacing : sceneSpacing_;
    groundProportions_->setEnabled(spacing && !layer.axes);
    if (layer.axes) return layer.shape * layer.size().samples / layer.size().lines;
    return spacing && groundProportions_->isChecked() ? std::clamp(spacing->line / spacing->sample, 0.01, 100.0) : 1;
}

LayerRecipe LayerView::recipe() const {
    const auto layer = chosenLayers_.find(&document_.inspection());
    return {.task = document_.session().task(),
            .layer = layer != chosenLayers_.end() ? layer->second : "",
            .colours = chosenColours_,
            .stretches = stretches_,
            .pinned = pin_.task(),
            .subtracts = comparison_ == "difference"};
}

void LayerView::requestFrame() {
    if (!document_.data()) return;
    QElapsedTimer timer;
    timer.start();
    const Screen screen(*view_, view_->visibleRect());
    const QSizeF sceneSize = view_->sceneRect().size();
    workers_.compute(Workers::Picture, [=, this, wanted = recipe()](Context& context, const Workers::Post& post) {
        const std::vector<Layer> layers = wanted.layers(context);
        const ChosenLayer chosen = wanted.choose(layers, context);
        // A layer of another size gets a view of its own, which asks again.
        if (const QSize size = toQt(chosen.layer.size()); size != sceneSize) {
            post([this, size] { view_->setScene(size); });
            return;
        }
        renderBoth(chosen.layer, screen, context, [&](const Frame& frame, const std::optional<Frame>& before) {
            post([=, this] {
                showChoices(layers, chosen.layer);
                showFrame(frame, before, chosen);
                if (frame.kind == FrameKind::Final) emit frameShown(static_cast<double>(timer.nsecsElapsed()) / 1e6);
            });
        });
    });
    if (!insetIsCurrent_ && !view_->inset().isHidden()) requestInset();
}

void LayerView::showChoices(const std::vector<Layer>& layers, const Layer& chosen) {
    bar_->showChoices(layers, chosen);
    const auto taker = std::ranges::find_if(layers, &Layer::takesShapes);
    layerForShapes_ = taker != layers.end() ? taker->id : "";
}

void LayerView::requestInset() {
    insetIsCurrent_ = true;
    workers_.compute(Workers::Inset, [this, wanted = recipe(), screen = Screen(view_->inset(), view_->sceneRect())](
                                         Context& context, const Workers::Post& post) {
        renderFrame(wanted.make(context), screen.viewport, screen.size, context, [&](const Frame& frame) {
            if (frame.kind != FrameKind::Partial)
                post([this, frame] { view_->inset().setPicture(pictureOf(frame).image); });
        });
    });
}

void LayerView::showFrame(const Frame& frame, const std::optional<Frame>& before, const ChosenLayer& chosen) {
    const Layer& layer = chosen.layer;
    const bool isOtherLayer = shownInspection_ != &document_.inspection() || shown_.id != layer.id ||
                              shownIsCompared_ != chosen.isCompared ||
                              (shown_.before == nullptr) != (layer.before == nullptr);
    shownInspection_ = &document_.inspection();
    shown_ = layer;
    shownIsCompared_ = chosen.isCompared;
    provisional_ = frame.kind != FrameKind::Final;
    if (frame.kind == FrameKind::Partial) {
        view_->setPartialPicture(pictureOf(frame));
    } else {
        view_->setPicture(pictureOf(frame));
    }
    showBefore(before);
    showAnnotations();
    keepStretches(before ? *before : frame, before ? *layer.before : layer);
    showScale(frame, layer);
    showBadges();
    if (aspectOf(layer) != view_->transform().aspect) view_->setAspect(aspectOf(layer));
    if (const auto place = std::exchange(wantedPlace_, std::nullopt)) view_->zoomTo(*place);
    if (isOtherLayer) emit layerChanged();
}

void LayerView::showBefore(const std::optional<Frame>& before) {
    // A layer's own before and after are always swiped.
    auto mode = ComparedView::Swipe;
    if (showsPinned() && comparison_ == "flicker") mode = ComparedView::Flicker;
    if (showsPinned() && comparison_ == "side-by-side") mode = ComparedView::SideBySide;
    views_->setBefore(before ? pictureOf(*before) : ScenePicture(), before ? toQt(shown_.before->title) : "",
                      toQt(shown_.afterTitle), mode);
}

/// Shows the layer's labels and rulers.
void LayerView::showAnnotations() {
    QList<SceneOutline> labels;
    for (const LayerLabel& label : shown_.labels) {
        const Region& place = label.place;
        labels.push_back(
            {QRectF(place.sample, place.line, place.samples, place.lines), toQt(label.text), label.marked});
    }
    view_->setLabels(labels);
    const auto ruler = [](const LayerAxis& axis) { return Ruler{toQt(axis.title), axis.origin, axis.step}; };
    view_->setRulers(shown_.axes ? QList{ruler(shown_.axes->first), ruler(shown_.axes->second)} : QList<Ruler>());
}

void LayerView::keepStretches(const Frame& frame, const Layer& layer) {
    if (frame.kind != FrameKind::Final || !frame.rangesKnown) return;
    if (stretches_.size() > mostStretches) stretches_.clear();
    for (std::size_t index = 0; index < layerChannels.size(); ++index) {
        const LayerChannel& channel = layer.*layerChannels.at(index);
        if (channel.raster && !channel.range) stretches_[channel.raster->key()] = frame.ranges.at(index);
    }
}

void LayerView::showScale(const Frame& frame, const Layer& layer) {
    const ColourMap colours = layer.green.raster ? ColourMap::Plain : layer.colourMap;
    colourBar_->setScale(paletteOf(colours), frame.ranges[0].low, frame.ranges[0].high, toQt(scaleCaption(layer)));
}

void LayerView::showBadges() {
    QStringList badges;
    if (document_.data() && document_.data()->isSimulated()) badges << tr("Simulated data");
    if (pin_.data() && shown_.colour.raster && !shownIsCompared_) badges << tr("A has no such layer on this grid");
    if (provisional_) badges << tr("Provisional");
    if (document_.isCancelled()) badges << tr("Cancelled: not up to date. F5 resumes");
    view_->setBadges(badges);
}

}  // namespace burstlens::window
