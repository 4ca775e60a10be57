#include "app/engine/measures.h"

#include "app/engine/context.h"
#include "app/engine/image_stages.h"
#include "app/engine/strips.h"

namespace burstlens {

Moments momentsOf(const RasterPtr& raster, Context& context) {
    return *context.remember("moments" + raster->key(), [&] {
        Moments total;
        forEachStrip({raster}, raster->bounds(), context, "Statistics", [&](Region, const std::vector<Tile>& tiles) {
            addMoments(tiles[0].as<float>(), total, context.stream());
        });
        return total;
    });
}

void measureTogether(std::vector<RasterPtr> rasters, const std::vector<HistogramRequest>& histograms,
                     Context& context) {
    std::erase_if(rasters, [&](const RasterPtr& raster) { return context.remembers("moments" + raster->key()); });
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
        context.remember("moments" + rasters[index]->key(), [&] { return moments[index]; });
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
    const Context::Scope glance(context, {.cancel = context.hooks().cancel, .keepsTiles = false});
    LineProfile profile;
    for (int first = 0; first <= steps; first += piece) {
        const Tile tile = download(line->read(Region{0, first, 1, piece}.intersected(line->bounds()), context).view,
                                   context.stream());
        for (int at = first; at < tile.view.region.endSample(); ++at) {
            profile.distances.push_back(at * std::hypot(step.x, step.y));
            profile.values.push_back(tile.as<float>().at(0, at));
        }
    }
    return profile;
}

}  // namespace burstlens
