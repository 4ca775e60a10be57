#include "app/window/picture/layer_recipe.h"

#include <QImage>
#include <algorithm>
#include <atomic>
#include <cstring>
#include <memory>

#include "app/engine/key.h"
#include "app/engine/text.h"
#include "app/inspections/layer_values.h"
#include "app/session/selection.h"
#include "gpu/runtime/parallel.h"

namespace burstlens::window {
namespace {

/// An inspection that cannot work on the data still shows the image.
std::vector<Layer> layersToShow(const session::Task& task, Context& context) {
    return task.refusal().empty() ? task.layers(context) : task.data->input.plainLayers();
}

/// The pinned result's layer that matches one of the present task. None unless it lies on the same grid.
std::optional<Layer> findPinnedLayer(const Layer& present, const session::Task& task, const session::Task& pinned,
                                     Context& context) {
    if (!pinned.data->selection.hasSceneOf(task.data->selection)) return std::nullopt;
    const std::vector<Layer> all = layersToShow(pinned, context);
    const auto found = std::ranges::find(all, present.id, &Layer::id);
    if (found == all.end()) return std::nullopt;
    Layer match = found->completed(context);
    if (match.size() != present.size()) return std::nullopt;
    return match;
}

/// Gives B with A before it or, if they can be subtracted and that is asked for, their difference.
Layer compare(Layer after, Layer before, bool subtracts) {
    if (subtracts) {
        if (std::optional<Layer> difference = inspections::differenceLayer(after, before)) {
            difference->afterTitle = "B";
            return *difference;
        }
    }
    before.title = "A";
    before.before = nullptr;
    after.afterTitle = "B";
    after.before = std::make_shared<const Layer>(std::move(before));
    return after;
}

}  // namespace

std::vector<Layer> LayerRecipe::layers(Context& context) const { return layersToShow(task, context); }

ChosenLayer LayerRecipe::choose(const std::vector<Layer>& layers, Context& context) const {
    const auto found = std::ranges::find(layers, layer, &Layer::id);
    Layer chosen = (found != layers.end() ? *found : layers.at(0)).completed(context);
    const std::optional<Layer> match = pinned ? findPinnedLayer(chosen, task, *pinned, context) : std::nullopt;
    if (match) chosen = compare(chosen, *match, subtracts);

    ColourChoices all = colours;
    all.take(chosen, style);
    all.applyTo(chosen);
    if (chosen.before) {
        auto before = std::make_shared<Layer>(*chosen.before);
        all.applyTo(*before);
        before->colourMap = chosen.colourMap;
        // A spectrogram's limits are among its settings, whose sliders must stay live.
        if (chosen.screenSource) before->colour.range = chosen.colour.range;
        chosen.before = before;
    }
    return {.layer = std::move(chosen), .isCompared = match.has_value()};
}

void LayerRecipe::write(const io::OutputFile& file, Context& context) const {
    std::vector<Fact> pinnedRecord;
    if (pinned && subtracts) pinnedRecord = pinned->record();
    for (Fact& fact : pinnedRecord) fact.label.insert(0, "pinned_");
    task.writeLayer(make(context), file, context, pinnedRecord);
}

namespace {

std::string frameKey(const Layer& layer, const Screen& screen) {
    std::string key =
        makeKey("frame", screen.viewport, screen.size, layer.colourMap, layer.backdrop, layer.looks, layer.covers);
    for (const auto channel : layerChannels) key = makeKey(key, layer.*channel);
    return key;
}

std::optional<Frame> renderBefore(const Layer& layer, const Projection& projection, const Screen& screen,
                                  Context& context, KeptFrame* kept) {
    const bool canKeep = kept != nullptr && projection.isAsStored() && !layer.screenSource;
    if (canKeep && kept->key == frameKey(layer, screen)) return kept->frame;
    std::optional<Frame> last;
    projection.render(layer, screen, context, [&](const Frame& frame) { last = frame; });
    if (canKeep) *kept = {frameKey(layer, screen), last};
    return last;
}

}  // namespace

void renderBoth(Layer layer, const Projection& projection, const Screen& screen, Context& context,
                const std::function<void(const Frame&, const std::optional<Frame>&)>& show, KeptFrame* kept) {
    std::optional<Frame> before;
    if (layer.before) {
        before = renderBefore(*layer.before, projection, screen, context, kept);
        for (std::size_t index = 0; index < layerChannels.size() && before->rangesKnown; ++index) {
            LayerChannel& channel = layer.*layerChannels.at(index);
            const LayerChannel& other = (*layer.before).*layerChannels.at(index);
            if (other.raster && layerChannels.at(index) != &Layer::mask && layer.unit == layer.before->unit)
                channel.range = before->ranges.at(index);
        }
    }
    projection.render(layer, screen, context, [&](const Frame& frame) { show(frame, before); });
}

bool haveSamePixels(const ScenePicture& first, const ScenePicture& second) {
    const QSize size = first.image.size();
    if (first.place != second.place || size != second.image.size() || size.isEmpty()) return false;
    const auto differsOn = [&](int line) {
        return std::memcmp(first.image.constScanLine(line), second.image.constScanLine(line),
                           size.width() * sizeof(QRgb)) != 0;
    };
    // Most pictures differ in the middle, which saves waking the other threads.
    std::atomic<bool> differs = differsOn(size.height() / 2);
    if (differs) return false;
    parallelLines({0, 0, size.height(), size.width()}, [&](int line) {
        if (!differs && differsOn(line)) differs = true;
    });
    return !differs;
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

}  // namespace burstlens::window
