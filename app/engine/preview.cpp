#include "app/engine/preview.h"

#include <bit>
#include <cmath>

#include "app/engine/context.h"
#include "app/engine/reduction.h"
#include "app/engine/sketch.h"

namespace burstlens {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

/// Two cores finish fewer pixels than this before a provisional frame would be of use.
constexpr std::int64_t fewestPixelsForPreview = 16 << 20;
constexpr std::int64_t fewestPixelsForTop = 1 << 20;
constexpr auto previewTime = 25ms;
/// More than a subswath.
constexpr std::int64_t fewestPixelsForPatches = 400 << 20;
constexpr auto patchTime = 200ms;
constexpr int patchSide = 16;
constexpr int fewestPreviewLines = 24;
constexpr int mostPreviewLines = 360;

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

/// Paints a layer whose rasters have been replaced by ones that are smaller by the factor.
Frame paintSmaller(Layer layer, double factor, Viewport viewport, Size screen, Context& context) {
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
    return paintSmaller(std::move(layer), factor, viewport, screen, context);
}

/// From the sketch of the colour's raster, at half the screen's resolution or less.
std::optional<Frame> sketchOf(Layer layer, Region visible, Viewport viewport, Size screen, Context& context) {
    const std::optional<Sketch> sketch = layer.colour.raster->sketch();
    if (!sketch || visible.pixels() * sketch->leastFactor < fewestPixelsForTop) return std::nullopt;
    viewport.linesPerPixel *= 2;
    viewport.samplesPerPixel *= 2;
    const double least = std::max({viewport.linesPerPixel, viewport.samplesPerPixel, 1.0 * sketch->leastFactor, 2.0});
    const auto factor = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::min(least, 1e6))));
    for (const auto member : layerChannels) {
        RasterPtr& raster = (layer.*member).raster;
        if (raster) raster = sketched(raster, factor);
    }
    return paintSmaller(std::move(layer), factor, viewport, Region::of(screen).inBlocks({2, 2}).size(), context);
}

/// Exact values in ever finer grids of small patches, where even a few whole lines take too long.
void showPatches(const Layer& layer, Region region, Viewport viewport, Size screen, Context& context,
                 const ShowFrame& show) {
    constexpr int coarsestSide = 6;
    const Context::Scope scope(context, {.cancel = context.hooks().cancel, .keepsTiles = false});
    const auto deadline = Clock::now() + patchTime;
    for (int side = coarsestSide; side <= 128; side += side / 2) {
        const Size coarse{divideUp(region.lines, side), divideUp(region.samples, side)};
        const Region cells = region.inBlocks(coarse);
        Reduction reduction(layer, coarse);
        reduction.prepare(cells, cells, context);
        for (int index = 0; index < cells.pixels(); ++index) {
            if (side > coarsestSide && Clock::now() > deadline) return;
            const Region cell = Region{cells.line + index / cells.samples, cells.sample + index % cells.samples, 1, 1}
                                    .inPixels(coarse)
                                    .intersected(region);
            const Region patch{cell.line + cell.lines / 2, cell.sample + cell.samples / 2, patchSide, patchSide};
            reduction.add(readAll(reduction.missingRasters(), patch.intersected(cell), context), context.stream());
        }
        show(reduction.paintRoughly(viewport, screen, context));
    }
}

/// Exact values on as many evenly spaced lines as there is time for. Their windows see all of their inputs.
std::optional<Frame> previewFromLines(const Layer& layer, Region region, Size factor, Viewport viewport, Size screen,
                                      Context& context) {
    const Context::Scope scope(context, {.cancel = context.hooks().cancel, .keepsTiles = false});
    const std::vector<RasterPtr> all = rastersOf(layer);
    auto perLine = Clock::duration::max();
    for (const int line : {region.line + region.lines / 3, region.line + region.lines / 2}) {
        const auto start = Clock::now();
        readAll(all, region.withLines(line, line + 1), context);
        perLine = std::min(perLine, Clock::now() - start + 1us);
        if (perLine > previewTime / 2) break;
    }
    const auto lines = static_cast<int>(std::min<std::int64_t>(previewTime / perLine, mostPreviewLines));
    if (lines < fewestPreviewLines / 2) return std::nullopt;

    const Size coarse{divideUp(region.lines, std::max(lines, fewestPreviewLines)), 2 * factor.samples};
    const Region cells = region.inBlocks(coarse);
    Reduction reduction(layer, coarse);
    reduction.prepare(cells, cells, context);
    const std::vector<RasterPtr> missing = reduction.missingRasters();
    const auto began = Clock::now();
    int slowLines = 0;
    for (int cell = cells.line; cell < cells.endLine(); ++cell) {
        const auto start = Clock::now();
        const int line = std::clamp(cell * coarse.lines + coarse.lines / 2, region.line, region.endLine() - 1);
        reduction.add(readAll(missing, region.withLines(line, line + 1), context), context.stream());
        // The trial lines mislead if the file's own cache held them.
        // Most lines must be slow, so that one pause of the machine does not end the preview.
        if ((Clock::now() - start) * cells.lines > 3 * previewTime) ++slowLines;
        const bool mostAreSlow = slowLines >= 3 && 2 * slowLines > cell - cells.line;
        if (mostAreSlow && Clock::now() - began > previewTime / 2) return std::nullopt;
    }
    return reduction.paintRoughly(viewport, screen, context);
}

/// The exact top of the view, as far down as there is time for. It serves layers whose single lines cost too much, such
/// as filters of whole patches.
std::optional<Frame> previewOfTop(const Layer& layer, Region region, Size factor, Viewport viewport, Size screen,
                                  Context& context) {
    constexpr int firstShare = 128;
    const Context::Scope scope(context, {.cancel = context.hooks().cancel, .keepsTiles = false});
    const auto start = Clock::now();
    const Region cells = region.inBlocks(factor);
    Reduction reduction(layer, factor);
    const Region quarter = cells.withLines(cells.line, cells.line + divideUp(cells.lines, 4));
    reduction.prepare(quarter, quarter, context);
    const std::vector<RasterPtr> missing = reduction.missingRasters();
    int doneCells = 0;
    while (doneCells == 0 || (doneCells < quarter.lines && Clock::now() - start < previewTime / 2)) {
        const int end = std::min(quarter.lines, std::max(2 * doneCells, divideUp(cells.lines, firstShare)));
        const Region band =
            cells.withLines(cells.line + doneCells, cells.line + end).inPixels(factor).intersected(region);
        if (band.pixels() > context.stripPixels()) break;
        reduction.add(readAll(missing, band, context), context.stream());
        doneCells = end;
        // At this pace the whole view is about to follow.
        if ((Clock::now() - start) * cells.lines / doneCells < 2 * previewTime) return std::nullopt;
    }
    if (doneCells == 0) return std::nullopt;
    return reduction.paintAbove((cells.line + doneCells) * factor.lines, viewport, screen, context);
}

}  // namespace

void renderPreview(const Layer& layer, Region visible, Size factor, Viewport viewport, Size screen, Context& context,
                   const ShowFrame& show) {
    if (!layer.colour.raster->seeksCheaply()) return;
    const bool isLarge = visible.pixels() >= fewestPixelsForPreview;
    std::optional<Frame> frame = isLarge ? overviewOf(layer, viewport, screen, context) : std::nullopt;
    if (!context.device().isCuda()) {
        if (!frame) frame = sketchOf(layer, visible, viewport, screen, context);
        if (!frame && isLarge) frame = previewFromLines(layer, visible, factor, viewport, screen, context);
        if (!frame && visible.pixels() >= fewestPixelsForPatches)
            return showPatches(layer, visible, viewport, screen, context, show);
        if (!frame && visible.pixels() >= fewestPixelsForTop)
            frame = previewOfTop(layer, visible, factor, viewport, screen, context);
    }
    if (frame) show(*frame);
}

void renderLatePreview(const Layer& layer, Region visible, Viewport viewport, Size screen, Context& context,
                       const ShowFrame& show) {
    if (context.device().isCuda() && layer.colour.raster->seeksCheaply() && visible.pixels() >= fewestPixelsForPatches)
        showPatches(layer, visible, viewport, screen, context, show);
}

}  // namespace burstlens
