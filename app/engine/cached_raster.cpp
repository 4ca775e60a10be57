#include "app/engine/cached_raster.h"

#include "app/engine/context.h"

namespace burstlens {
namespace {

void finish(CachedTile& cached, Context& context) {
    if (cached.finish) cached.finish(context);
    cached.finish = nullptr;
}

}  // namespace

CachedTilePtr CachedRaster::fetch(Region region, Context& context) const {
    require(!region.empty() && bounds().contains(region), "the region lies outside the raster");
    const std::vector<Cover> covers = context.cache().cover(key(), region);
    if (covers.size() == 1 && covers[0].held) return covers[0].held;

    const Tile tile = context.cache().allocate(region, type(), context.stream());
    std::vector<Finish> steps;
    for (const Cover& cover : covers) {
        const Tile part = tile.part(cover.region);
        if (!cover.held) {
            if (Finish step = produce(part, context)) steps.push_back(std::move(step));
            continue;
        }
        const auto borrow = [held = cover.held, part](Context& later) {
            finish(*held, later);
            copyPixels(held->tile.view, part.view, later.stream());
        };
        if (cover.held->finish) {
            steps.emplace_back(borrow);
        } else {
            borrow(context);
        }
    }
    auto cached = std::make_shared<CachedTile>(CachedTile{tile});
    if (!steps.empty()) {
        cached->finish = [steps](Context& later) {
            for (const Finish& step : steps) step(later);
        };
    }
    if (context.keepsTiles()) context.cache().insert(key(), cached);
    return cached;
}

Tile CachedRaster::read(Region region, Context& context) const {
    const CachedTilePtr cached = fetch(region, context);
    try {
        finish(*cached, context);
    } catch (const Error&) {
        context.cache().eraseUnfinished(key());  // The next request tries the file again.
        throw;
    }
    return cached->tile.part(region);
}

}  // namespace burstlens
