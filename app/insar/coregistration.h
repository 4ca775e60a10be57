#pragma once

#include <vector>

#include "app/geometry/burst_layout.h"
#include "app/geometry/terrain.h"
#include "app/insar/stack.h"
#include "gpu/tops/tops.h"

namespace burstlens::insar {

/// Pairs bursts by their place on the orbit, whatever their numbers.
std::vector<BurstMatch> matchBursts(const std::vector<Burst>& reference, const std::vector<Burst>& secondary);

/// How the secondary is brought onto the reference, from geometry alone. Its field is over the scene's samples and
/// the burst's lines. Without terrain, the ground lies at the annotated height.
Resampling planResampling(const PlacedBurst& reference, int sceneSamples, const Burst& secondary,
                          const Terrain* terrain);

/// The height of each pixel of a reference burst, for all dates to share.
RasterPtr heightsUnder(const PlacedBurst& reference, int sceneSamples, const TerrainPtr& terrain);

}  // namespace burstlens::insar
