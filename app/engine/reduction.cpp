#include "app/engine/reduction.h"

#include <cmath>

#include "app/engine/context.h"
#include "app/engine/text.h"

namespace burstlens {
namespace {

std::string cellsKey(const LayerChannel& channel, Size factor) {
    return makeKey("reduction", channel.quantity, factor, channel.raster);
}

/// The values of an even choice of cells.
std::vector<float> sampleCells(const Tile& cells, Region wanted, const LayerChannel& channel, Stream& stream) {
    constexpr int lines = 64;
    const Region region = wanted.intersected(cells.view.region);
    if (region.pixels() == 0) return {};
    std::vector<float> values;
    const int step = divideUp(region.lines, lines);
    const AnyView all = cells.view.part(region);
    const Region chosen{0, region.sample, divideUp(region.lines, step), region.samples};
    const Tile rows = download(AnyView(all.data, chosen, all.pitch * step, all.type), stream);
    for (int line = 0; line < chosen.lines; ++line) {
        for (int sample = region.sample; sample < region.endSample(); sample += divideUp(region.samples, 512)) {
            const float value = channel.scale * valueOf(rows.as<Cell>().at(line, sample), channel.quantity);
            if (std::isfinite(value)) values.push_back(value);
        }
    }
    return values;
}

/// A card copies into pinned memory several times as fast. A figure is too large to be worth pinning.
Tile downloadFrame(const Tile& pixels, Stream& stream) {
    constexpr std::int64_t largestPinnedBytes = 64 << 20;
    if (pixels.buffer.bytes() > largestPinnedBytes) return download(pixels.view, stream);
    Tile onHost{Buffer::forTransfers(pixels.buffer.bytes(), stream.device()), pixels.view};
    onHost.view.data = onHost.buffer.data();
    copyPixels(pixels.view, onHost.view, stream);
    stream.synchronize();
    return onHost;
}

/// A backdrop keeps to the darker greys, so that the colours on it stand out.
Range dimmed(Range range) {
    const float span = range.high - range.low;
    return {range.low - 0.7F * span, range.high + 1.6F * span};
}

}  // namespace

Range rangeWithout(std::vector<float> values, std::size_t lowest, std::size_t highest) {
    const auto atRank = [&](std::size_t rank) {
        std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(rank));
        return values[rank];
    };
    return {atRank(lowest), atRank(values.size() - 1 - highest)};
}

std::optional<Range> stretchOf(std::vector<float> values, bool aboutZero) {
    if (values.empty()) return std::nullopt;
    const std::size_t tail = values.size() / 50;
    Range range = rangeWithout(std::move(values), tail, tail);
    const float spread = std::max(1.0F, std::abs(range.low) / 8);
    if (range.high <= range.low) range = {range.low - spread, range.low + spread};
    const float reach = std::max(-range.low, range.high);
    return aboutZero ? Range{-reach, reach} : range;
}

Region inView(Viewport viewport, Size screen, Size size) {
    const auto within = [](double position, int most) {
        return static_cast<int>(std::clamp<double>(position, 0, most));
    };
    const int top = within(std::floor(viewport.line), size.lines);
    const int left = within(std::floor(viewport.sample), size.samples);
    return {top, left, within(std::ceil(viewport.line + screen.lines * viewport.linesPerPixel), size.lines) - top,
            within(std::ceil(viewport.sample + screen.samples * viewport.samplesPerPixel), size.samples) - left};
}

const Tile* findCachedCells(const LayerChannel& channel, Size factor, Region cells, Context& context) {
    const std::vector<Cover> covers = context.cache().cover(cellsKey(channel, factor), cells);
    return covers.size() == 1 && covers[0].held ? &covers[0].held->tile : nullptr;
}

bool Reduction::isCached(Region cells, Context& context) const {
    return std::ranges::all_of(layerChannels, [&](const auto member) {
        return !(layer_.*member).raster || findCachedCells(layer_.*member, factor_, cells, context) != nullptr;
    });
}

void Reduction::prepare(Region cells, Region withMargin, Context& context) {
    for (const auto member : layerChannels) {
        const LayerChannel* channel = &(layer_.*member);
        if (!channel->raster || tiles_.contains(keyOf(*channel))) continue;
        Tile& tile = tiles_[keyOf(*channel)];
        if (const Tile* cached = findCachedCells(*channel, factor_, cells, context)) {
            tile = *cached;
            continue;
        }
        tile = context.cache().allocate(withMargin, SampleType::Cell, context.stream());
        fillWithNoData(tile.view, context.stream());
        missing_.push_back(channel);
    }
}

std::vector<RasterPtr> Reduction::missingRasters() const {
    std::vector<RasterPtr> rasters(missing_.size());
    std::transform(missing_.begin(), missing_.end(), rasters.begin(),
                   [](const auto* channel) { return channel->raster; });
    return rasters;
}

void Reduction::add(const std::vector<Tile>& strips, Stream& stream) {
    for (std::size_t i = 0; i < missing_.size(); ++i) {
        reduce(strips[i].view, missing_[i]->quantity, factor_, tiles_.at(keyOf(*missing_[i])).as<Cell>(), stream);
    }
}

void Reduction::keep(Context& context) const {
    for (const LayerChannel* channel : missing_) {
        context.cache().insert(keyOf(*channel), std::make_shared<CachedTile>(CachedTile{tiles_.at(keyOf(*channel))}));
    }
}

Frame Reduction::paintFrame(FrameKind kind, Viewport viewport, Size screen, Context& context) const {
    Stream& stream = context.stream();
    Frame frame{kind, {}, viewport};
    const auto channelOf = [&](const LayerChannel& channel) {
        const auto found = channel.raster ? tiles_.find(keyOf(channel)) : tiles_.end();
        if (found == tiles_.end()) return Channel();
        // A cached tile may reach far beyond the view.
        const Region shown = inView(viewport, screen, channel.raster->size()).inBlocks(factor_);
        const bool diverges = &channel == &layer_.colour && layer_.colourMap == ColourMap::Coolwarm;
        const auto range =
            channel.range ? channel.range : stretchOf(sampleCells(found->second, shown, channel, stream), diverges);
        frame.rangesKnown = frame.rangesKnown && range;
        return Channel{found->second.as<Cell>(), factor_, channel.quantity, range.value_or(Range())};
    };
    Paint style{channelOf(layer_.colour), channelOf(layer_.brightness), channelOf(layer_.mask),
                paletteOf(layer_.colourMap), layer_.backdrop};
    style.green = channelOf(layer_.green);
    style.blue = channelOf(layer_.blue);
    style.alpha = channelOf(layer_.alpha);
    if (tiles_.empty()) {  // Nothing is in view.
        style.colour.range = layer_.colour.range.value_or(Range());
        frame.rangesKnown = false;
    }
    frame.ranges = {style.colour.range, style.brightness.range, style.mask.range,
                    style.green.range,  style.blue.range,       style.alpha.range};
    style.colour.range.low /= layer_.colour.scale;
    style.colour.range.high /= layer_.colour.scale;
    style.maskColour = maskedColour;
    if (layer_.backdrop) style.brightness.range = dimmed(style.brightness.range);
    frame.pixels = context.cache().allocate(Region::of(screen), SampleType::Colour, stream);
    paint(style, viewport, frame.pixels.as<Argb>(), stream);
    if (stream.device().isCuda()) frame.pixels = downloadFrame(frame.pixels, stream);
    return frame;
}

std::optional<Frame> Reduction::paintAbove(int endLine, Viewport viewport, Size screen, Context& context) const {
    const int wholeCellLines = endLine / factor_.lines * factor_.lines;
    const double rows = std::min<double>((wholeCellLines - viewport.line) / viewport.linesPerPixel, screen.lines);
    if (rows < 1) return std::nullopt;
    return paintFrame(FrameKind::Partial, viewport, {static_cast<int>(rows), screen.samples}, context);
}

Frame Reduction::paintRoughly(Viewport viewport, Size screen, Context& context) const {
    const Size fewer{divideUp(screen.lines, 4), divideUp(screen.samples, 2)};
    viewport.linesPerPixel *= 1.0 * screen.lines / fewer.lines;
    viewport.samplesPerPixel *= 1.0 * screen.samples / fewer.samples;
    return paintFrame(FrameKind::Provisional, viewport, fewer, context);
}

std::vector<float> Reduction::sampleValues(Region cells, Stream& stream) const {
    std::vector<float> values;
    for (const LayerChannel* channel : {&layer_.colour, &layer_.green, &layer_.blue}) {
        if (channel->raster)
            std::ranges::copy(sampleCells(tiles_.at(keyOf(*channel)), cells, *channel, stream),
                              std::back_inserter(values));
    }
    return values;
}

std::string Reduction::keyOf(const LayerChannel& channel) const { return cellsKey(channel, factor_); }

}  // namespace burstlens
