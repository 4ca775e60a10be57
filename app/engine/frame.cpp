#include "app/engine/frame.h"

#include <bit>
#include <cmath>
#include <utility>

#include "app/engine/context.h"
#include "app/engine/preview.h"
#include "app/engine/reduction.h"
#include "app/engine/screen_source.h"
#include "app/engine/strips.h"

namespace burstlens {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr auto partialFrameInterval = 150ms;
constexpr double longestReadWithoutPreview = 10;  ///< In milliseconds.
/// Cells are made this far beyond the screen, so that a small pan only paints.
constexpr Size cellMargin{64, 64};

/// The looks times a power of two, so that nearby zooms share their cells. One to two cells then lie under a screen
/// pixel.
int factorFor(double perPixel, int looks) {
    return looks * static_cast<int>(std::bit_floor(static_cast<unsigned>(std::clamp(perPixel / looks, 1.0, 65536.0))));
}

Size factorFor(Viewport viewport, Size looks) {
    return {factorFor(viewport.linesPerPixel, looks.lines), factorFor(viewport.samplesPerPixel, looks.samples)};
}

/// A layer whose channels are averaged already, in their own pixels.
Layer inChannelPixels(Layer layer) {
    layer.covers.reset();
    layer.looks = {1, 1};
    return layer;
}

Viewport scaled(Viewport viewport, double down, double across) {
    return {viewport.line * down, viewport.sample * across, viewport.linesPerPixel * down,
            viewport.samplesPerPixel * across};
}

Viewport inChannelPixels(Viewport viewport, Size looks) {
    return scaled(viewport, 1.0 / looks.lines, 1.0 / looks.samples);
}

}  // namespace

void renderFrame(const Layer& layer, Viewport viewport, Size screen, Context& context, const ShowFrame& show) {
    if (layer.screenSource) return renderFromSource(layer, viewport, screen, context, show);
    if (layer.covers) {
        renderFrame(inChannelPixels(layer), inChannelPixels(viewport, layer.looks), screen, context, [&](Frame frame) {
            frame.viewport = scaled(frame.viewport, layer.looks.lines, layer.looks.samples);
            show(frame);
        });
        return;
    }

    const Raster& raster = *layer.colour.raster;

    const Size factor = factorFor(viewport, layer.looks);
    const Region visible = inView(viewport, screen, raster.size());
    Reduction reduction(layer, factor);
    const Region cells = visible.inBlocks(factor).grown(cellMargin).intersected(raster.bounds().inBlocks(factor));
    std::optional<FrameKind> previewed;
    const auto showPreview = [&](const Frame& frame) {
        previewed = frame.kind;
        show(frame);
    };
    // First, because clearing the final frame's cells can take as long as a preview.
    if (!visible.empty() && !reduction.isCached(visible.inBlocks(factor), context))
        renderPreview(layer, visible, factor, viewport, screen, context, showPreview);
    if (!visible.empty()) reduction.prepare(visible.inBlocks(factor), cells, context);

    if (const std::vector<RasterPtr> missing = reduction.missingRasters(); !missing.empty()) {
        bool mayPreviewLate = !previewed;
        const double readBefore = context.readMilliseconds();
        auto due = Clock::now() + partialFrameInterval;
        const Region region = cells.inPixels(factor).intersected(raster.bounds());
        forEachStrip(missing, region, context, layer.title, [&](Region strip, const std::vector<Tile>& tiles) {
            // A request that has been replaced runs on only until it has shown something.
            if (previewed == FrameKind::Provisional && context.hooks().cancel.expiring()) throw Cancelled();
            reduction.add(tiles, context.stream());
            if (context.readMilliseconds() > readBefore + longestReadWithoutPreview &&
                std::exchange(mayPreviewLate, false))
                renderLatePreview(layer, visible, viewport, screen, context, showPreview);
            if (Clock::now() < due || strip.endLine() == region.endLine()) return;
            const std::optional<Frame> partial = reduction.paintAbove(strip.endLine(), viewport, screen, context);
            if (!partial) return;
            show(*partial);
            due = Clock::now() + partialFrameInterval;
        });
        reduction.keep(context);
    }
    show(reduction.paintFrame(FrameKind::Final, viewport, screen, context));
}

std::vector<float> valuesInView(const Layer& layer, Viewport viewport, Size screen, Context& context) {
    if (layer.screenSource) return sampleSource(layer, viewport, screen, context);
    if (layer.covers)
        return valuesInView(inChannelPixels(layer), inChannelPixels(viewport, layer.looks), screen, context);
    const Size factor = factorFor(viewport, layer.looks);
    const Region cells = inView(viewport, screen, layer.size()).inBlocks(factor);
    if (cells.empty()) return {};
    Reduction reduction(layer, factor);
    reduction.prepare(cells, cells, context);
    if (const std::vector<RasterPtr> missing = reduction.missingRasters(); !missing.empty()) {
        forEachStrip(missing, cells.inPixels(factor).intersected(layer.colour.raster->bounds()), context, layer.title,
                     [&](Region, const std::vector<Tile>& tiles) { reduction.add(tiles, context.stream()); });
    }
    return reduction.sampleValues(cells, context.stream());
}

}  // namespace burstlens
