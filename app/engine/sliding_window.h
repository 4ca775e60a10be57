#pragma once

#include <functional>

#include "app/engine/raster.h"

namespace burstlens {

using StripListener = std::function<void(Region strip, Context& context)>;

/// A raster's own pixels, for a pass that asks for many small regions, each starting no higher than the one before. The
/// raster is read in `strips`, which cover it from top to bottom. Each is read once, and held until the requests have
/// passed it, whatever the cache drops. A request that goes back reads a strip again.
/// `onStrip` is told of each strip once, in order, when the requests first reach or pass it.
///
/// Unlike other rasters, the result is for one thread and one context.
RasterPtr slidingWindow(const RasterPtr& raster, std::vector<Region> strips, StripListener onStrip = {});

}  // namespace burstlens
