#pragma once

#include "app/engine/raster.h"

namespace burstlens {

/// The same pixels, for a pass that asks for many small regions, each starting no higher than the one before. The
/// raster is read in `strips`, which cover it from top to bottom. Each is read once, and held until the requests have
/// passed it, whatever the cache drops. A request that goes back reads a strip again.
///
/// Unlike other rasters, the result is for one thread and one context.
RasterPtr slidingWindow(const RasterPtr& raster, std::vector<Region> strips);

}  // namespace burstlens
