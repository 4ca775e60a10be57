#pragma once

#include "app/insar/stack.h"
#include "gpu/interferogram/interferogram.h"

namespace burstlens::insar {

/// A pair's sums over cells of looks, as a raster of LookSums. A cell takes all its pixels from the burst that shows
/// its middle, so that none mixes two bursts.
RasterPtr lookSums(const Interferogram& pair, Size looks);

/// As Float32.
RasterPtr partOfLooks(const RasterPtr& sums, LookPart part);

/// Σ m s*.
RasterPtr productsOfLooks(const RasterPtr& sums);

}  // namespace burstlens::insar
