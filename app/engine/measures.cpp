#include "app/engine/measures.h"

#include "app/engine/context.h"
#include "app/engine/image_stages.h"
#include "app/engine/strips.h"

namespace burstlens {

namespace {

/// A run of steps along a line, with both ends. It is empty if `last` is less than `first`.
struct StepRange {
    double first;
    double last;

    /// The steps at which start + step · index lies on one of `count` pixels.
    StepRange within(double start, double step, int count) const {
        const double low = -0.5 - start;
        const double high = count - 0.5 - 1e-6 - start;
        if (step == 0) return low <= 0 && high >= 0 ? *this : StepRange{0, -1};
        return {std::max(first, std::ceil(std::min(low / step, high / step))),
                std::min(last, std::floor(std::max(low / step, high / step)))};
    }
};

}  // namespace

Moments momentsOf(const RasterPtr& raster, Context& context) {
    return *context.remember(makeKey("moments", raster), [&] {
        Moments total;
        forEachStrip({raster}, raster->bounds(), context, "Statistics", [&](Region, const std::vector<Tile>& tiles) {
            addMoments(tiles[0].as<float>(), total, context.stream());
        });
        return total;
    });
}

std::optional<Range> extremesOf(const RasterPtr& raster, Context& context) {
    const Moments values = momentsOf(raster, context);
    return values.count > 0 ? std::optional(Range{values.least, values.most}) : std::nullopt;
}

void measureTogether(std::vector<RasterPtr> rasters, const std::vector<HistogramRequest>& histograms,
                     Context& context) {
    std::erase_if(rasters, [&](const RasterPtr& raster) { return context.remembers(makeKey("moments", raster)); });
    std::vector<Moments> moments(rasters.size());
    std::vector<HistogramPass> passes;
    for (const HistogramRequest& request : histograms) {
        if (!request.isRemembered(context))
            passes.emplace_back(rasters.emplace_back(request.raster), request.range, request.steps, context);
    }
    if (rasters.size() < 2) return;
    passTogether(rasters, context, "Statistics", [&](std::size_t index, const Tile& tile) {
        index < moments.size() ? addMoments(tile.as<float>(), moments[index], context.stream())
                               : passes[index - moments.size()].add(tile);
    });
    for (std::size_t index = 0; index < moments.size(); ++index)
        context.remember(makeKey("moments", rasters[index]), [&] { return moments[index]; });
    for (HistogramPass& pass : passes) pass.finish();
}

Moments momentsOf(const std::vector<RasterPtr>& rasters, Context& context) {
    measureTogether(rasters, {}, context);
    Moments total;
    for (const RasterPtr& raster : rasters) total.add(momentsOf(raster, context));
    return total;
}

LineProfile profileOf(const RasterPtr& raster, Point from, Point to, Context& context) {
    // In pieces, so that a slanting line does not need the whole rectangle around it.
    constexpr int piece = 512;
    const int steps = static_cast<int>(std::ceil(std::max({std::abs(to.x - from.x), std::abs(to.y - from.y), 1e-9})));
    const Point step{(to.x - from.x) / steps, (to.y - from.y) / steps};
    const RasterPtr line =
        warped(raster, {step.x, 0, from.x, step.y, 0, from.y, 0, 0, 1}, {1, steps + 1}, Interpolation::Nearest);
    const Context::Scope uncached(
        context, {.cancel = context.hooks().cancel, .yield = context.hooks().yield, .keepsTiles = false});
    const StepRange inside = StepRange{0, 1.0 * steps}
                                 .within(from.x, step.x, raster->size().samples)
                                 .within(from.y, step.y, raster->size().lines);
    LineProfile profile{.isCut = inside.first > 0 || inside.last < steps};
    if (inside.last < inside.first) return profile;
    const int end = static_cast<int>(inside.last) + 1;
    for (auto first = static_cast<int>(inside.first); first < end; first += piece) {
        const Tile tile =
            download(line->read({0, first, 1, std::min(piece, end - first)}, context).view, context.stream());
        for (int at = first; at < tile.view.region.endSample(); ++at) {
            profile.distances.push_back(at * std::hypot(step.x, step.y));
            profile.values.push_back(tile.as<float>().at(0, at));
        }
    }
    return profile;
}

}  // namespace burstlens
