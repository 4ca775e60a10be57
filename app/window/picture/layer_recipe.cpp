#include "app/window/picture/layer_recipe.h"

#include "app/inspections/measure.h"

namespace burstlens {
namespace {

/// B with A before it, or their difference. B alone if A has no such layer on the same grid.
Layer compared(Layer after, const LayerRecipe& recipe, Context& context) {
    const Scene& pinned = *recipe.pinnedScene;
    const Selection& chosen = recipe.scene->selection;
    if (pinned.selection.swath != chosen.swath || pinned.selection.bursts != chosen.bursts) return after;
    for (const Layer& candidate :
         LayerRecipe{recipe.pinnedScene, recipe.inspection, recipe.pinnedParameters}.layers(context)) {
        if (candidate.id != after.id) continue;
        Layer before = candidate.completed(context);
        if (before.size() != after.size()) break;
        after.afterTitle = "B";
        if (auto change = recipe.subtracts ? differenceLayer(after, before, *recipe.scene) : std::nullopt) {
            change->afterTitle = after.afterTitle;
            return *change;
        }
        before.title = "A";
        before.before = nullptr;
        after.before = std::make_shared<const Layer>(std::move(before));
    }
    return after;
}

}  // namespace

std::vector<Layer> LayerRecipe::layers(Context& context) const {
    return inspection->refusal(*scene).empty() ? inspection->layers(*scene, parameters, context) : imageLayers(*scene);
}

Layer LayerRecipe::choose(const std::vector<Layer>& all, Context& context) const {
    const auto found =
        std::find_if(all.begin(), all.end(), [&](const Layer& candidate) { return candidate.id == layer; });
    Layer chosen = (found != all.end() ? *found : all.at(0)).completed(context);
    if (pinnedScene) chosen = compared(chosen, *this, context);
    const bool isChange = pinnedScene && subtracts && !chosen.before;
    const auto restyle = [&](Layer& one) {
        if (one.colourMap != ColourMap::Twilight && !isChange && colours.contains(chosen.id))
            one.colourMap = colours.at(chosen.id);
        for (const auto member : layerChannels) {
            LayerChannel& channel = one.*member;
            if (channel.raster && !channel.range && stretches.contains(channel.raster->key()))
                channel.range = stretches.at(channel.raster->key());
        }
    };
    restyle(chosen);
    if (chosen.before) {
        auto before = std::make_shared<Layer>(*chosen.before);
        restyle(*before);
        chosen.before = before;
    }
    return chosen;
}

Screen::Screen(const QWidget& widget, const QRectF& place)
    : size{std::max(1, qRound(widget.height() * widget.devicePixelRatioF())),
           std::max(1, qRound(widget.width() * widget.devicePixelRatioF()))},
      viewport{place.top(), place.left(), place.height() / size.lines, place.width() / size.samples} {}

void renderBoth(Layer layer, const Screen& screen, Context& context,
                const std::function<void(const Frame&, const std::optional<Frame>&)>& show) {
    std::optional<Frame> before;
    if (layer.before) {
        renderFrame(*layer.before, screen.viewport, screen.size, context, [&](const Frame& frame) { before = frame; });
        for (std::size_t index = 0; index < layerChannels.size() && before->rangesKnown; ++index) {
            LayerChannel& channel = layer.*layerChannels.at(index);
            const LayerChannel& other = (*layer.before).*layerChannels.at(index);
            if (other.raster && layerChannels.at(index) != &Layer::mask && layer.unit == layer.before->unit)
                channel.range = before->ranges.at(index);
        }
    }
    renderFrame(layer, screen.viewport, screen.size, context, [&](const Frame& frame) { show(frame, before); });
}

ScenePicture pictureOf(const Frame& frame) {
    const AnyView& view = frame.pixels.view;
    const Viewport& at = frame.viewport;
    return {QImage(
                reinterpret_cast<const uchar*>(view.data), view.region.samples, view.region.lines, view.pitchBytes(),
                QImage::Format_ARGB32_Premultiplied, [](void* owner) { delete static_cast<Buffer*>(owner); },
                new Buffer(frame.pixels.buffer)),
            {at.sample, at.line, view.region.samples * at.samplesPerPixel, view.region.lines * at.linesPerPixel}};
}

}  // namespace burstlens
