#include "app/window/layer_view.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QElapsedTimer>
#include <QToolBar>

#include "app/window/qt_text.h"
#include "widgets/colour_bar.h"
#include "widgets/overview_inset.h"
#include "widgets/raster_view.h"

namespace burstlens {
namespace {

/// Shares the frame's memory. Its pixels are opaque or zero, which is premultiplied as it stands.
ScenePicture pictureOf(const Frame& frame) {
    const AnyView& view = frame.pixels.view;
    const Viewport& at = frame.viewport;
    return {QImage(
                reinterpret_cast<const uchar*>(view.data), view.region.samples, view.region.lines, view.pitchBytes(),
                QImage::Format_ARGB32_Premultiplied, [](void* owner) { delete static_cast<Buffer*>(owner); },
                new Buffer(frame.pixels.buffer)),
            {at.sample, at.line, view.region.samples * at.samplesPerPixel, view.region.lines * at.linesPerPixel}};
}

struct Screen {
    Size size;
    Viewport viewport;

    Screen(const QWidget& widget, const QRectF& place)
        : size{std::max(1, qRound(widget.height() * widget.devicePixelRatioF())),
               std::max(1, qRound(widget.width() * widget.devicePixelRatioF()))},
          viewport{place.top(), place.left(), place.height() / size.lines, place.width() / size.samples} {}
};

}  // namespace

struct LayerView::Recipe {
    std::shared_ptr<const Scene> scene;
    const Inspection* inspection;
    Parameters parameters;
    std::string layer;
    std::map<std::string, ColourMap> colours;
    std::map<std::string, Range> stretches;

    std::vector<Layer> layers(Context& context) const {
        return inspection->refusal(*scene).empty() ? inspection->layers(*scene, parameters, context)
                                                   : imageLayers(*scene);
    }

    Layer choose(const std::vector<Layer>& all) const {
        const auto found =
            std::find_if(all.begin(), all.end(), [&](const Layer& candidate) { return candidate.id == layer; });
        Layer chosen = found != all.end() ? *found : all.at(0);
        if (chosen.colour.quantity != Quantity::Phase && colours.contains(chosen.id))
            chosen.colourMap = colours.at(chosen.id);
        for (LayerChannel* channel : {&chosen.colour, &chosen.brightness}) {
            if (channel->raster && !channel->range && stretches.contains(channel->raster->key()))
                channel->range = stretches.at(channel->raster->key());
        }
        return chosen;
    }
};

LayerView::LayerView(Document& document, Workers& workers, QWidget* parent)
    : QWidget(parent),
      document_(document),
      workers_(workers),
      view_(new RasterView),
      colourBar_(new ColourBar),
      layers_(new QComboBox),
      colourMaps_(new QComboBox) {
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeToolBar(), 0, 0, 1, 2);
    layout->addWidget(view_, 1, 0);
    layout->addWidget(colourBar_, 1, 1);

    const auto refresh = [this] {
        insetIsCurrent_ = false;
        requestFrame();
    };
    connect(&document, &Document::sceneChanged, this, &LayerView::reset);
    connect(&document, &Document::inspectionChanged, this, refresh);
    connect(&document, &Document::parametersChanged, this, refresh);
    connect(&document, &Document::cancelledChanged, this, &LayerView::showBadges);
    connect(view_, &RasterView::viewChanged, this, &LayerView::requestFrame);
    connect(layers_, &QComboBox::activated, this,
            [this] { setLayer(layers_->currentData().toString().toStdString()); });
    connect(colourMaps_, &QComboBox::activated, this, [this, refresh] {
        chosenColours_[shown_.id] = static_cast<ColourMap>(colourMaps_->currentData().toInt());
        refresh();
    });
}

QToolBar* LayerView::makeToolBar() {
    auto* bar = new QToolBar;
    layers_->setObjectName("layer");
    layers_->setAccessibleName(tr("Layer"));
    layers_->setMinimumContentsLength(20);
    colourMaps_->setAccessibleName(tr("Colour map"));
    colourMaps_->setMinimumContentsLength(6);
    bar->addWidget(layers_);
    bar->addWidget(colourMaps_);
    bar->addSeparator();
    const auto add = [&](const QString& text, const QKeySequence& keys, const QString& help, auto act) {
        QAction* action = actions_.emplace_back(bar->addAction(text));
        action->setShortcut(keys);
        action->setToolTip(help + " (" + keys.toString() + ')');
        connect(action, &QAction::triggered, this, act);
        return action;
    };
    add(tr("Fit"), tr("Ctrl+0"), tr("Show the whole scene"), [this] { view_->fit(); });
    add(tr("1:1"), tr("Ctrl+9"), tr("One screen pixel for each sample"), [this] { view_->zoomToPixels(); });
    groundProportions_ = add(tr("Ground proportions"), tr("Ctrl+G"), tr("Draw pixels with their shape on the ground"),
                             [this] { applyAspect(); });
    groundProportions_->setCheckable(true);
    groundProportions_->setChecked(true);
    add(tr("Stretch"), tr("Ctrl+T"), tr("Fit the amplitude scale to the pixels in view"), [this] {
        stretches_.clear();
        workers_.cancel(Workers::Picture);
        requestFrame();
    });
    return bar;
}

void LayerView::setLayer(const std::string& id) {
    chosenLayers_[&document_.inspection()] = id;
    insetIsCurrent_ = false;
    requestFrame();
}

void LayerView::nextLayer(int step) {
    if (layers_->count() == 0) return;
    layers_->setCurrentIndex((layers_->currentIndex() + step + layers_->count()) % layers_->count());
    emit layers_->activated(layers_->currentIndex());
}

void LayerView::reset(bool otherData) {
    stretches_.clear();
    shown_ = {};
    provisional_ = insetIsCurrent_ = false;
    const Size size = document_.scene()->reference.raster->size();
    view_->setScene({size.samples, size.lines});
    if (otherData) view_->fit();
    applyAspect();
    showBadges();
}

void LayerView::applyAspect() {
    const auto spacing = document_.scene() ? document_.scene()->reference.georeference.spacing : std::nullopt;
    groundProportions_->setEnabled(spacing.has_value());
    view_->setAspect(
        spacing && groundProportions_->isChecked() ? std::clamp(spacing->line / spacing->sample, 0.01, 100.0) : 1);
}

LayerView::Recipe LayerView::recipe() const {
    const auto layer = chosenLayers_.find(&document_.inspection());
    return {document_.scene(),      &document_.inspection(),
            document_.parameters(), layer != chosenLayers_.end() ? layer->second : "",
            chosenColours_,         stretches_};
}

void LayerView::requestFrame() {
    if (!document_.scene()) return;
    QElapsedTimer timer;
    timer.start();
    workers_.compute(Workers::Picture, [this, wanted = recipe(), screen = Screen(*view_, view_->visibleRect()), timer](
                                           Context& context, const Workers::Post& post) {
        const std::vector<Layer> layers = wanted.layers(context);
        const Layer layer = wanted.choose(layers);
        renderFrame(layer, screen.viewport, screen.size, context, [&](const Frame& frame) {
            post([this, frame, layers, layer, timer] {
                showChoices(layers, layer);
                showFrame(frame, layer);
                if (frame.kind == FrameKind::Final) emit frameShown(static_cast<double>(timer.nsecsElapsed()) / 1e6);
            });
        });
    });
    if (!insetIsCurrent_ && !view_->inset().isHidden()) requestInset();
}

void LayerView::requestInset() {
    insetIsCurrent_ = true;
    workers_.compute(Workers::Inset, [this, wanted = recipe(), screen = Screen(view_->inset(), view_->sceneRect())](
                                         Context& context, const Workers::Post& post) {
        renderFrame(wanted.choose(wanted.layers(context)), screen.viewport, screen.size, context,
                    [&](const Frame& frame) {
                        if (frame.kind != FrameKind::Partial)
                            post([this, frame] { view_->inset().setPicture(pictureOf(frame).image); });
                    });
    });
}

void LayerView::showFrame(const Frame& frame, const Layer& layer) {
    shown_ = layer;
    provisional_ = frame.kind != FrameKind::Final;
    frame.kind == FrameKind::Partial ? view_->setPartialPicture(pictureOf(frame)) : view_->setPicture(pictureOf(frame));
    if (!provisional_ && frame.rangesKnown) {
        if (!layer.colour.range) stretches_[layer.colour.raster->key()] = frame.colourRange;
        if (layer.brightness.raster && !layer.brightness.range)
            stretches_[layer.brightness.raster->key()] = frame.brightnessRange;
    }
    const QString quantity =
        layer.colour.quantity == Quantity::Phase && !layer.backdrop ? tr("Phase") : toQt(layer.title);
    colourBar_->setScale(paletteOf(layer.colourMap), frame.colourRange.low, frame.colourRange.high,
                         layer.unit.empty() ? quantity : quantity + " (" + toQt(layer.unit) + ')');
    showBadges();
}

void LayerView::showChoices(const std::vector<Layer>& layers, const Layer& chosen) {
    const auto listed = [&](const Layer& layer) { return layers_->findText(toQt(layer.title)) >= 0; };
    if (layers_->count() != std::ssize(layers) || !std::all_of(layers.begin(), layers.end(), listed)) {
        layers_->clear();
        for (const Layer& layer : layers) layers_->addItem(toQt(layer.title), toQt(layer.id));
        shown_ = {};
    }
    if (shown_.id == chosen.id) return;
    layers_->setCurrentIndex(layers_->findData(toQt(chosen.id)));
    colourMaps_->clear();
    const std::pair<QString, ColourMap> maps[]{{tr("Ocean"), ColourMap::Ocean},
                                               {tr("Ember"), ColourMap::Ember},
                                               {tr("Grey"), ColourMap::Grey},
                                               {tr("Wheel"), ColourMap::Wheel}};
    for (const auto& [name, map] : maps) {
        if ((map == ColourMap::Wheel) == (chosen.colour.quantity == Quantity::Phase))
            colourMaps_->addItem(name, static_cast<int>(map));
    }
    colourMaps_->setCurrentIndex(colourMaps_->findData(static_cast<int>(chosen.colourMap)));
    colourMaps_->setEnabled(colourMaps_->count() > 1);
}

void LayerView::showBadges() {
    QStringList badges;
    const auto& scene = document_.scene();
    if (scene && scene->pair && scene->pair->truth) badges << tr("Simulated data");
    if (provisional_) badges << tr("Provisional");
    if (document_.isCancelled()) badges << tr("Cancelled: not up to date. F5 resumes");
    view_->setBadges(badges);
}

}  // namespace burstlens
