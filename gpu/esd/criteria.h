#pragma once

#include "gpu/esd/esd.h"

/// The parts of ESD for measures other than its own: maps go in, and the same bins come out.
namespace burstlens {

/// ISCE2 averages the double difference in cells of this many pixels, and drops the part cells at the far edges.
inline constexpr Size isceLooks{5, 15};
/// Its measure takes 5 × 5 cells, and is left out within four cells of an edge.
inline constexpr int isceReach = 2;
inline constexpr int isceBorder = 4;

/// The direction of each cell's sum of d, or 0+0i. `cells` counts cells, and the views cover their pixels.
void cellPhasors(OverlapView overlap, View<CFloat32> cells, Stream& stream);

/// The length of the mean phasor around each cell, where a cell without data counts as an angle of 0, as it does in
/// ISCE2. NaN for such a cell itself and in the border. `all` is the overlap's size in cells.
void phaseConsistency(View<const CFloat32> cells, Size all, View<float> out, Stream& stream);

/// Each pixel gets its cell's phasor, or 0+0i beyond the cells.
void spreadCells(View<const CFloat32> cells, View<CFloat32> out, Stream& stream);

/// Adds each pixel with a measure and a phasor to `bins`, as `esd` does. The maps have one region.
void binPhasors(View<const float> measure, View<const CFloat32> phasor, RangeBlocks blocks, PhasorSum* bins,
                Stream& stream);

}  // namespace burstlens
