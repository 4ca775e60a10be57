#include "app/engine/screen_source.h"

#include <cmath>

#include "app/engine/context.h"
#include "app/engine/reduction.h"
#include "app/engine/stage.h"

namespace burstlens {
namespace {

/// A screen's values as cells, ready to be painted in a layer's colours.
class ScreenCells {
public:
    ScreenCells(Layer layer, const Tile& values, Context& context)
        : layer_(std::move(layer)), reduction_(layer_, {1, 1}) {
        const Region all = values.view.region;
        // It only lends its size. The cells are never kept, so its key finds none.
        layer_.colour.raster = blankRaster(all.size(), SampleType::Cell);
        reduction_.prepare(all, all, context);
        reduction_.add({values}, context.stream());
    }

    const Reduction& reduction() const { return reduction_; }

private:
    Layer layer_;
    Reduction reduction_;
};

}  // namespace

void renderFromSource(const Layer& layer, Viewport viewport, Size screen, Context& context,
                      const std::function<void(const Frame&)>& show) {
    layer.screenSource->draw(viewport, screen, context, [&](const Tile& values, FrameKind kind) {
        Frame frame = ScreenCells(layer, values, context).reduction().paintFrame(kind, {}, screen, context);
        frame.viewport = viewport;
        show(frame);
    });
}

std::vector<float> sampleSource(const Layer& layer, Viewport viewport, Size screen, Context& context) {
    std::vector<float> sampled;
    layer.screenSource->draw(viewport, screen, context, [&](const Tile& values, FrameKind kind) {
        if (kind == FrameKind::Final)
            sampled =
                ScreenCells(layer, values, context).reduction().sampleValues(Region::of(screen), context.stream());
    });
    return sampled;
}

Layer atScreenScale(Layer layer, Viewport viewport) {
    if (!layer.screenSource) return layer;
    const auto looks = [](double perPixel) { return static_cast<int>(std::clamp(std::ceil(perPixel), 1.0, 1e9)); };
    layer.looks = {looks(viewport.linesPerPixel), looks(viewport.samplesPerPixel)};
    layer.colour.raster = layer.screenSource->inBlocks(layer.looks);
    if (layer.before) layer.before = std::make_shared<const Layer>(atScreenScale(*layer.before, viewport));
    return layer;
}

}  // namespace burstlens
