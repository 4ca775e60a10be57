#include "app/window/picture/layer_view.h"

#include <QElapsedTimer>
#include <QMarginsF>
#include <algorithm>
#include <utility>

#include "app/engine/colour_maps.h"
#include "app/engine/context.h"
#include "app/engine/reduction.h"
#include "app/engine/screen_source.h"
#include "app/window/picture/annotations.h"
#include "app/window/picture/map_view.h"
#include "app/window/qt_text.h"
#include "widgets/picture/overview_inset.h"

namespace burstlens::window {

LayerView::LayerView(Document& document, Pin& pin, Workers& workers, QWidget* window)
    : document_(document),
      pin_(pin),
      workers_(workers),
      views_(new ComparedView(window)),
      view_(&views_->main()),
      marks_(new MarkOverlay(views_, workers)) {
    connect(&pin, &Pin::changed, this, &LayerView::refresh);
    connect(&document, &Document::workspaceOpened, this,
            [this](const session::Workspace& workspace) { restore(workspace.view); });
    for (const auto stepped : {&Document::filesReplaced, &Document::pairChosen})
        connect(&document, stepped, this, [this] { keepsZoom_ = true; });
    connect(&document, &Document::dataChanged, this, &LayerView::reset);
    connect(&document, &Document::inspectionChanged, this, &LayerView::refresh);
    connect(&document, &Document::parametersChanged, this, &LayerView::refresh);
    connect(view_, &RasterView::viewChanged, this, &LayerView::requestFrame);
    map_ = new MapView(document, workers, *this);
}

void LayerView::setOrientation(session::Orientation orientation) {
    orientation_ = orientation;
    if (!document_.data()) return;
    workers_.cancel(Workers::Picture);
    adopt(shown_.colour.raster ? recipe().projectionOf(shown_) : projectionOfScene());
    refresh();
}

/// Until a layer tells its own size and grid.
Projection LayerView::projectionOfScene() const {
    const Field scene = document_.data()->input.first();
    return {orientation_, scene.grid, scene.size(), document_.data()->sheet};
}

void LayerView::adopt(const Projection& projection) {
    const Projection before = std::exchange(projection_, projection);
    if (projection.hasSceneOf(before)) return;
    const bool carriesView = !view_->isFitted() && !keepsZoom_ && before.spacing() && projection.spacing() &&
                             !(before.isAsStored() && projection.isAsStored());
    const std::optional<GeoPoint> centre = carriesView ? before.toGround(view_->visibleRect().center()) : std::nullopt;
    const double metres = before.spacing().value_or(PixelSpacing()).sample / view_->transform().zoom;

    view_->setScene(projection.sceneSize(), keepsZoom_);
    if (!keepsZoom_ && !(before.isAsStored() && projection.isAsStored())) view_->setAspect(aspect());
    if (const std::optional<QPointF> point = centre ? projection.toScene(*centre) : std::nullopt) {
        view_->centreOn(*point);
        view_->zoomBy(projection.spacing().value().sample / metres / view_->transform().zoom,
                      QRectF(view_->rect()).center());
    } else if (view_->isFitted()) {
        showOpenPart();
    }
    emit projectionChanged();
}

/// A map holds the bursts that are not open too.
void LayerView::showOpenPart() {
    if (projection_.sheet() == nullptr) return;
    const QRectF part = projection_.toScene(QPolygonF(QRectF({}, projection_.layerSize()))).boundingRect();
    const QRectF whole = view_->sceneRect();
    if (part.width() * part.height() < 0.6 * whole.width() * whole.height())
        view_->zoomTo(part + QMarginsF(1, 1, 1, 1) * part.height() / 8);
}

void LayerView::setLayer(const std::string& id) {
    chosenLayers_[&document_.inspection()] = id;
    refresh();
}

void LayerView::nextLayer(int step) {
    const auto count = std::ssize(layers_);
    if (count == 0) return;
    const auto chosen = std::ranges::find(layers_, recipe().layer, &Layer::id);
    setLayer(layers_.at(((chosen != layers_.end() ? chosen - layers_.begin() : 0) + step + count) % count).id);
}

void LayerView::showLayerForShapes() {
    const auto taker = std::ranges::find_if(layers_, &Layer::takesShapes);
    if (!shown_.takesShapes && taker != layers_.end()) setLayer(taker->id);
}

void LayerView::setStyle(const session::ColourStyle& style) {
    if (shown_.colour.raster) {
        colours_.take(shown_, style);
    } else {
        wantedStyle_ = style;
    }
    refresh();
}

void LayerView::fitLimits() {
    // The bands of a colour picture that has no white each get limits of their own.
    const bool hasOwnBands = shown_.isColourPicture() && !std::ranges::any_of(layers_, [this](const Layer& layer) {
                                 return layer.id == shown_.id && layer.colour.range;
                             });
    if (hasOwnBands) return resetLimits();
    wantsFit_ = true;
    requestValues();
}

void LayerView::resetLimits() {
    colours_.forgetLimitsOf(shown_);
    colours_.forgetStretches();
    workers_.cancel(Workers::Picture);
    refresh();
}

void LayerView::setGroundProportions(bool on) {
    groundProportions_ = on;
    view_->setAspect(aspect());
}

std::optional<PixelSpacing> LayerView::spacing() const {
    if (projection_.sheet() != nullptr) return projection_.spacing();
    if (shown_.axes) return std::nullopt;
    return shown_.grid.spacing ? shown_.grid.spacing : sceneSpacing_;
}

double LayerView::aspect() const {
    if (projection_.sheet() != nullptr) return groundAspect(spacing());
    if (!shown_.axes) return groundAspect(groundProportions_ ? spacing() : std::nullopt);
    if (shown_.isSquare) return 1.0 * shown_.size().samples / shown_.size().lines;
    // Its pixels have no shape of their own, so what is kept in view fills it.
    const QRectF room = view_->pictureRect();
    const std::optional<QRectF> place = wantedPlace_ ? wantedPlace_ : view_->keptPlace();
    return place && !room.isEmpty() ? room.height() / room.width() * place->width() / place->height()
                                    : view_->transform().aspect;
}

void LayerView::compareBy(const std::string& mode) {
    comparison_ = mode;
    refresh();
}

session::ViewState LayerView::state() const {
    session::ViewState now{.groundProportions = groundProportions_,
                           .comparison = comparison_,
                           .swipe = view_->swipe(),
                           .orientation = orientation_,
                           .overlays = map_->overlayFiles()};
    colours_.storeIn(now);
    for (const auto& [inspection, layer] : chosenLayers_) now.layers[inspection->about().name] = layer;
    if (const QRectF place = wantedPlace_.value_or(view_->transform().toScene(view_->pictureRect()));
        wantedPlace_ || !view_->isFitted())
        now.visible = {place.x(), place.y(), place.width(), place.height()};
    return now;
}

void LayerView::restore(const session::ViewState& state) {
    chosenLayers_.clear();
    for (const auto& [name, layer] : state.layers) {
        if (const inspections::Inspection* inspection = inspections::inspectionNamed(name))
            chosenLayers_[inspection] = layer;
    }
    colours_ = ColourChoices(state);
    groundProportions_ = state.groundProportions;
    view_->setSwipe(state.swipe);
    if (const auto& place = state.visible) wantedPlace_ = QRectF((*place)[0], (*place)[1], (*place)[2], (*place)[3]);
    map_->setOverlayFiles(state.overlays);
    comparison_ = state.comparison;
    setOrientation(state.orientation);
}

void LayerView::refresh() {
    insetIsCurrent_ = false;
    requestFrame();
    emit recipeChanged();
}

void LayerView::reset(bool otherData) {
    colours_.forgetStretches();
    // Limits for bytes would make a picture of 16 bits all white.
    const std::string& type = document_.data()->storedType;
    if (std::exchange(storedType_, type) != type || otherData) colours_.forgetLimits();
    if (otherData) view_->setSwipe(0.5);
    shown_ = {};
    layers_.clear();
    wantedPlace_.reset();
    views_->setBefore({}, {}, {}, ComparedView::Swipe);
    shownIsCompared_ = provisional_ = insetIsCurrent_ = wantsFit_ = false;
    keepsZoom_ = keepsZoom_ && !otherData;
    if (!keepsZoom_) view_->setTimeline(false);
    const Field scene = document_.data()->input.first();
    sceneSpacing_ = scene.grid.spacing;
    const session::Demo* demo = document_.session().demo();
    if (otherData && (document_.data()->lacksSamples || (demo != nullptr && !demo->line.empty())))
        orientation_ = session::Orientation::Map;
    // With the zoom kept, the first frame tells the size, which need not be the scene's.
    const Projection next = projectionOfScene();
    if (!keepsZoom_ || next.sheet() != nullptr || projection_.sheet() != nullptr) projection_ = next;
    view_->setScene(projection_.sceneSize(), keepsZoom_);
    if (otherData) view_->fit();
    if (!keepsZoom_) view_->setAspect(aspect());
    if (otherData) showOpenPart();
    emit projectionChanged();
    emit shownChanged();
    emit recipeChanged();
}

LayerRecipe LayerView::recipe() const {
    const auto layer = chosenLayers_.find(&document_.inspection());
    return {.task = document_.session().task(),
            .layer = layer != chosenLayers_.end() ? layer->second : "",
            .colours = colours_,
            .style = wantedStyle_,
            .pinned = pin_.differs() ? pin_.task() : std::nullopt,
            .subtracts = comparison_ == "difference",
            .orientation = orientation_,
            .sheet = document_.data() ? document_.data()->sheet : std::nullopt};
}

void LayerView::requestFrame() { render(Workers::Picture); }

void LayerView::render(Workers::Lane lane) {
    if (!document_.data()) return;
    workers_.cancel(Workers::Sampling);
    if (workers_.isBusy(Workers::Preparing)) workers_.cancel(Workers::Preparing);
    if (workers_.isBusy(Workers::Refining)) workers_.cancel(Workers::Refining);
    const std::uint64_t request = ++requests_;
    QElapsedTimer timer;
    timer.start();
    const Screen screen(*view_, view_->visibleRect());
    const Projection present = projection_;
    workers_.compute(
        lane, [=, this, wanted = recipe(), kept = keptBefore_](Context& context, const Workers::Post& post) {
            const std::vector<Layer> layers = wanted.layers(context);
            const ChosenLayer chosen = wanted.choose(layers, context);
            // A layer of another size gets a view of its own, which asks again.
            const Projection projection = wanted.projectionOf(chosen.layer);
            if (!projection.hasSceneOf(present)) {
                post([this, projection, layer = chosen.layer] {
                    if (layer.isTimeline) view_->setRulers(rulersOf(layer));
                    view_->setTimeline(layer.isTimeline);
                    adopt(projection);
                });
                return;
            }
            const auto show = [&](const Frame& frame, const std::optional<Frame>& before) {
                post([=, this] {
                    if (!projection.hasSceneOf(projection_)) return;
                    layers_ = layers;
                    showFrame(frame, before, chosen, projection);
                    // Its pass may cover a whole file, and measurements and exports should not wait for that.
                    if (provisional_ && chosen.layer.screenSource && lane == Workers::Picture && request == requests_) {
                        workers_.cancel(Workers::Picture);
                        render(Workers::Refining);
                    }
                    if (frame.kind != FrameKind::Final) return;
                    emit frameShown(static_cast<double>(timer.nsecsElapsed()) / 1e6);
                    requestValues();
                    prepareAlternatives();
                });
            };
            renderBoth(chosen.layer, projection, screen, context, show, kept.get());
        });
    if (!insetIsCurrent_ && !view_->inset().isHidden()) requestInset();
}

void LayerView::requestInset() {
    insetIsCurrent_ = true;
    workers_.compute(Workers::Inset, [this, wanted = recipe(), screen = Screen(view_->inset(), view_->sceneRect())](
                                         Context& context, const Workers::Post& post) {
        const Layer layer = wanted.make(context);
        wanted.projectionOf(layer).render(layer, screen, context, [&](const Frame& frame) {
            if (frame.kind != FrameKind::Partial)
                post([this, frame] { view_->inset().setPicture(pictureOf(frame).image); });
            // The inset is not worth a pass over a whole recording.
            if (frame.kind == FrameKind::Provisional && layer.screenSource)
                post([this] { workers_.cancel(Workers::Inset); });
        });
    });
}

void LayerView::requestValues() {
    if (!shown_.colour.raster) return;
    workers_.computeAtRest(Workers::Sampling, [this, layer = shown_, projection = projection_,
                                               screen = Screen(*view_, view_->visibleRect())](
                                                  Context& context, const Workers::Post& post) {
        std::vector<float> values = projection.valuesInView(layer, screen, context);
        std::ranges::sort(values);
        post([this, values, id = layer.scaleId()] {
            if (id != shown_.scaleId()) return;
            emit valuesSampled(values);
            if (std::exchange(wantsFit_, false))
                setStyle({.limits = stretchOf(values, shown_.colourMap == ColourMap::Coolwarm)});
        });
    });
}

void LayerView::prepareAlternatives() {
    if (!shown_.screenSource) return;
    workers_.computeAtRest(Workers::Preparing,
                           [source = shown_.screenSource, screen = Screen(*view_, view_->visibleRect())](
                               Context& context, const Workers::Post&) {
                               source->prepareAlternatives(screen.viewport, screen.size, context);
                           });
}

void LayerView::showFrame(const Frame& frame, const std::optional<Frame>& before, const ChosenLayer& chosen,
                          const Projection& projection) {
    const Layer& layer = chosen.layer;
    const bool isOtherLayer = shownInspection_ != &document_.inspection() || shown_.id != layer.id ||
                              shownIsCompared_ != chosen.isCompared ||
                              (shown_.before == nullptr) != (layer.before == nullptr);
    shownInspection_ = &document_.inspection();
    shown_ = layer;
    projection_ = projection;
    shownIsCompared_ = chosen.isCompared;
    limits_ = frame.ranges[0];
    provisional_ = frame.kind != FrameKind::Final;

    keepsZoom_ = false;
    colours_.take(layer, std::exchange(wantedStyle_, {}));
    colours_.keepStretches(before ? *before : frame, before ? *layer.before : layer);

    if (frame.kind == FrameKind::Partial) {
        view_->setPartialPicture(pictureOf(frame));
    } else {
        // A slider that changes only marks or numbers gives the same picture again, which then needs no painting.
        const ScenePicture picture = pictureOf(frame);
        view_->setPicture(haveSamePixels(picture, view_->picture()) ? view_->picture() : picture);
    }
    showBefore(before);
    view_->setLabels(projected({.outlines = labelsOf(layer)}, projection).outlines);
    view_->setRulers(rulersOf(layer));
    view_->setTimeline(layer.isTimeline);
    if (!layer.isTimeline && aspect() != view_->transform().aspect) view_->setAspect(aspect());
    if (const auto place = std::exchange(wantedPlace_, std::nullopt)) view_->zoomTo(*place);
    emit shownChanged();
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

}  // namespace burstlens::window
