#include "app/engine/frame.h"

#include <bit>
#include <cmath>

#include "app/engine/context.h"
#include "app/engine/strips.h"
#include "app/engine/text.h"

namespace burstlens {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

/// Two cores finish fewer pixels than this before a provisional frame would be of use.
constexpr std::int64_t fewestPixelsForGlance = 16 << 20;
constexpr auto glanceTime = 25ms;
/// More than a subswath.
constexpr std::int64_t fewestPixelsForPatches = 400 << 20;
constexpr auto patchTime = 200ms;
constexpr int patchSide = 16;
constexpr int fewestGlanceLines = 24;
constexpr int mostGlanceLines = 360;
constexpr auto partialFrameInterval = 150ms;
/// Cells are made this far beyond the screen, so that a small pan only paints.
constexpr Size cellMargin{64, 64};

/// The looks times a power of two, so that nearby zooms share their cells. One to two cells then lie under a screen
/// pixel.
int factorFor(double perPixel, int looks) {
    return looks * static_cast<int>(std::bit_floor(static_cast<unsigned>(std::clamp(perPixel / looks, 1.0, 65536.0))));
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

/// From the 2nd to the 98th percentile, over an even choice of cells.
std::optional<Range> stretchOf(const Tile& cells, Quantity quantity, Stream& stream) {
    constexpr int lines = 64;
    const Region region = cells.view.region;
    std::vector<float> values;
    for (int line = region.line; line < region.endLine(); line += divideUp(region.lines, lines)) {
        const Tile row = download(cells.view.part(region.withLines(line, line + 1)), stream);
        for (int sample = region.sample; sample < region.endSample(); sample += divideUp(region.samples, 512)) {
            const float value = valueOf(row.as<Cell>().at(line, sample), quantity);
            if (std::isfinite(value)) values.push_back(value);
        }
    }
    if (values.empty()) return std::nullopt;
    std::sort(values.begin(), values.end());
    const Range range{values[values.size() / 50], values[values.size() - 1 - values.size() / 50]};
    const float spread = std::max(1.0F, std::abs(range.low) / 8);
    return range.high > range.low ? range : Range{range.low - spread, range.low + spread};
}

/// A layer's channels, reduced by one factor.
class Reduction {
public:
    Reduction(const Layer& layer, Size factor) : layer_(layer), factor_(factor) {}

    /// Takes from the cache what it has, and zeroes cells for the rest.
    void prepare(Region cells, Region withMargin, Context& context) {
        for (const auto member : layerChannels) {
            const LayerChannel* channel = &(layer_.*member);
            if (!channel->raster || tiles_.contains(keyOf(*channel))) continue;
            const std::vector<Cover> covers = context.cache().cover(keyOf(*channel), cells);
            Tile& tile = tiles_[keyOf(*channel)];
            if (covers.size() == 1 && covers[0].held) {
                tile = covers[0].held->tile;
                continue;
            }
            tile = context.cache().allocate(withMargin, SampleType::Cell, context.stream());
            fillWithNoData(tile.view, context.stream());
            missing_.push_back(channel);
        }
    }

    std::vector<RasterPtr> missingRasters() const {
        std::vector<RasterPtr> rasters(missing_.size());
        std::transform(missing_.begin(), missing_.end(), rasters.begin(),
                       [](const auto* channel) { return channel->raster; });
        return rasters;
    }

    /// Takes a tile of each missing raster.
    void add(const std::vector<Tile>& strips, Stream& stream) {
        for (std::size_t i = 0; i < missing_.size(); ++i) {
            reduce(strips[i].view, missing_[i]->quantity, factor_, tiles_.at(keyOf(*missing_[i])).as<Cell>(), stream);
        }
    }

    void keep(Context& context) const {
        for (const LayerChannel* channel : missing_) {
            context.cache().insert(keyOf(*channel),
                                   std::make_shared<CachedTile>(CachedTile{tiles_.at(keyOf(*channel))}));
        }
    }

    Frame paintFrame(FrameKind kind, Viewport viewport, Size screen, Context& context) const {
        Stream& stream = context.stream();
        Frame frame{kind, {}, viewport};
        const auto channelOf = [&](const LayerChannel& channel) {
            const auto found = channel.raster ? tiles_.find(keyOf(channel)) : tiles_.end();
            if (found == tiles_.end()) return Channel();
            auto range = channel.range ? channel.range : stretchOf(found->second, channel.quantity, stream);
            if (range && !channel.range && &channel == &layer_.colour && layer_.colourMap == ColourMap::Balance) {
                const float reach = std::max(-range->low, range->high);
                range = Range{-reach, reach};  // Its middle colour means 0.
            }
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
        frame.pixels = context.cache().allocate(Region::of(screen), SampleType::Colour, stream);
        paint(style, viewport, frame.pixels.as<Argb>(), stream);
        if (stream.device().isCuda()) frame.pixels = download(frame.pixels.view, stream);
        return frame;
    }

    /// With fewer, larger pixels, as coarse cells allow.
    Frame paintRoughly(Viewport viewport, Size screen, Context& context) const {
        const Size fewer{divideUp(screen.lines, 4), divideUp(screen.samples, 2)};
        viewport.linesPerPixel *= 1.0 * screen.lines / fewer.lines;
        viewport.samplesPerPixel *= 1.0 * screen.samples / fewer.samples;
        return paintFrame(FrameKind::Provisional, viewport, fewer, context);
    }

private:
    std::string keyOf(const LayerChannel& channel) const {
        return "cells" + std::to_string(static_cast<int>(channel.quantity)) + ':' + sizeText(factor_) +
               channel.raster->key();
    }

    const Layer& layer_;
    Size factor_;
    std::unordered_map<std::string, Tile> tiles_;
    std::vector<const LayerChannel*> missing_;
};

std::vector<Tile> readAll(const std::vector<RasterPtr>& rasters, Region region, Context& context) {
    std::vector<Tile> tiles;
    tiles.reserve(rasters.size());
    for (const RasterPtr& raster : rasters) tiles.push_back(raster->read(region, context));
    return tiles;
}

std::vector<RasterPtr> rastersOf(const Layer& layer) {
    std::vector<RasterPtr> all;
    for (const auto member : layerChannels) {
        if (const RasterPtr& raster = (layer.*member).raster) all.push_back(raster);
    }
    return all;
}

/// From the files' own overviews, if every channel has one that is near the screen's size.
std::optional<Frame> overviewOf(Layer layer, Viewport viewport, Size screen, Context& context) {
    const double perPixel = std::min({viewport.linesPerPixel, viewport.samplesPerPixel, 1e6});
    const Size whole = layer.size();
    for (const auto member : layerChannels) {
        RasterPtr& raster = (layer.*member).raster;
        if (raster &&
            (!(raster = raster->overview(static_cast<int>(1.5 * perPixel))) || raster->size() != layer.size()))
            return std::nullopt;
    }
    const double factor = std::round(1.0 * whole.samples / layer.size().samples);
    if (factor < std::max(2.0, perPixel / 4)) return std::nullopt;
    layer.looks = {1, 1};
    Frame frame;
    renderFrame(layer,
                {viewport.line / factor, viewport.sample / factor, viewport.linesPerPixel / factor,
                 viewport.samplesPerPixel / factor},
                screen, context, [&](const Frame& made) { frame = made; });
    frame.kind = FrameKind::Provisional;
    frame.viewport = viewport;
    return frame;
}

/// Exact values in a grid of small patches, where even a few whole lines take too long. The finest that there is time
/// for.
Frame mosaicOfPatches(const Layer& layer, Region region, Viewport viewport, Size screen, Context& context) {
    const Context::Scope scope(context, {.cancel = context.hooks().cancel, .keepsTiles = false});
    const auto deadline = Clock::now() + patchTime;
    std::optional<Frame> finest;
    for (int side = 4; side <= 128; side += side / 2) {
        const Size coarse{divideUp(region.lines, side), divideUp(region.samples, side)};
        const Region cells = region.inBlocks(coarse);
        Reduction reduction(layer, coarse);
        reduction.prepare(cells, cells, context);
        for (int index = 0; index < cells.pixels(); ++index) {
            if (finest && Clock::now() > deadline) return *finest;
            const Region cell = Region{cells.line + index / cells.samples, cells.sample + index % cells.samples, 1, 1}
                                    .inPixels(coarse)
                                    .intersected(region);
            const Region patch{cell.line + cell.lines / 2, cell.sample + cell.samples / 2, patchSide, patchSide};
            reduction.add(readAll(reduction.missingRasters(), patch.intersected(cell), context), context.stream());
        }
        finest = reduction.paintRoughly(viewport, screen, context);
    }
    return *finest;
}

/// Exact values on as many evenly spaced lines as there is time for. Their windows see all of their inputs.
std::optional<Frame> glance(const Layer& layer, Region region, Size factor, Viewport viewport, Size screen,
                            Context& context) {
    const Context::Scope scope(context, {.cancel = context.hooks().cancel, .keepsTiles = false});
    const std::vector<RasterPtr> all = rastersOf(layer);
    auto perLine = Clock::duration::max();
    for (const int line : {region.line + region.lines / 3, region.line + region.lines / 2}) {
        const auto start = Clock::now();
        readAll(all, region.withLines(line, line + 1), context);
        perLine = std::min(perLine, Clock::now() - start + 1us);
    }
    const auto lines = static_cast<int>(std::min<std::int64_t>(glanceTime / perLine, mostGlanceLines));
    if (lines < fewestGlanceLines / 4) return std::nullopt;

    const Size coarse{divideUp(region.lines, std::max(lines, fewestGlanceLines)), 2 * factor.samples};
    const Region cells = region.inBlocks(coarse);
    Reduction reduction(layer, coarse);
    reduction.prepare(cells, cells, context);
    const std::vector<RasterPtr> missing = reduction.missingRasters();
    int slowLines = 0;
    for (int cell = cells.line; cell < cells.endLine(); ++cell) {
        const auto start = Clock::now();
        const int line = std::clamp(cell * coarse.lines + coarse.lines / 2, region.line, region.endLine() - 1);
        reduction.add(readAll(missing, region.withLines(line, line + 1), context), context.stream());
        // The trial lines mislead if the file's own cache held them.
        if (Clock::now() - start > glanceTime && ++slowLines == 3) return std::nullopt;
    }
    return reduction.paintRoughly(viewport, screen, context);
}

}  // namespace

void renderFrame(const Layer& layer, Viewport viewport, Size screen, Context& context,
                 const std::function<void(const Frame&)>& show) {
    const Raster& raster = *layer.colour.raster;

    const Size factor{factorFor(viewport.linesPerPixel, layer.looks.lines),
                      factorFor(viewport.samplesPerPixel, layer.looks.samples)};
    const Region visible = inView(viewport, screen, raster.size());
    Reduction reduction(layer, factor);
    const Region cells = visible.inBlocks(factor).grown(cellMargin).intersected(raster.bounds().inBlocks(factor));
    if (!visible.empty()) reduction.prepare(visible.inBlocks(factor), cells, context);

    if (const std::vector<RasterPtr> missing = reduction.missingRasters(); !missing.empty()) {
        std::optional<Frame> first;
        if (raster.seeksCheaply() && visible.pixels() >= fewestPixelsForGlance) {
            first = overviewOf(layer, viewport, screen, context);
            if (!first && !context.device().isCuda()) first = glance(layer, visible, factor, viewport, screen, context);
            if (!first && visible.pixels() >= fewestPixelsForPatches)
                first = mosaicOfPatches(layer, visible, viewport, screen, context);
        }
        if (first) show(*first);
        const bool shown = first.has_value();
        auto due = Clock::now() + partialFrameInterval;
        const Region region = cells.inPixels(factor).intersected(raster.bounds());
        forEachStrip(missing, region, context, layer.title, [&](Region strip, const std::vector<Tile>& tiles) {
            // A request that has been replaced runs on only until it has shown something.
            if (shown && context.hooks().cancel.expiring()) throw Cancelled();
            reduction.add(tiles, context.stream());
            const int doneLines = strip.endLine() / factor.lines * factor.lines;
            const auto rows =
                static_cast<int>(std::min<double>((doneLines - viewport.line) / viewport.linesPerPixel, screen.lines));
            if (Clock::now() < due || rows <= 0 || strip.endLine() == region.endLine()) return;
            show(reduction.paintFrame(FrameKind::Partial, viewport, {rows, screen.samples}, context));
            due = Clock::now() + partialFrameInterval;
        });
        reduction.keep(context);
    }
    show(reduction.paintFrame(FrameKind::Final, viewport, screen, context));
}

}  // namespace burstlens
