#pragma once

#include "gpu/tops/tops.h"

namespace burstlens {

/// A quicker `terrainHeights`, for pixels that are several times finer than the DEM's posts, as a burst's are. It
/// solves about every fourth sample to a centimetre and interpolates between those. Where they differ by more than 8 m,
/// as on slopes that face the radar, it solves every sample.
void interpolatedTerrainHeights(const PositionField& field, View<const float> dem, Range heights, View<float> out,
                                Stream& stream);

}  // namespace burstlens
