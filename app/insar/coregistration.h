#pragma once

#include "app/geometry/burst_layout.h"
#include "app/geometry/terrain.h"

namespace burstlens {

/// Two bursts over the same ground. Indices count from 0.
struct BurstMatch {
    std::size_t reference = 0;
    std::size_t secondary = 0;
    Baseline baseline;  ///< At the reference's centre.
    /// How much later on the ground the secondary's burst lies. Bursts that are out of step share less spectrum.
    double lagSeconds = 0;
};

/// Pairs bursts by their place on the orbit, whatever their numbers.
std::vector<BurstMatch> matchBursts(const std::vector<Burst>& reference, const std::vector<Burst>& secondary);

/// How the secondary is brought onto the reference, from geometry alone. Its field is over the scene's samples and
/// the burst's lines. Without terrain, the ground lies at the annotated height.
Resampling planResampling(const PlacedBurst& reference, int sceneSamples, const Burst& secondary,
                          const Terrain* terrain);

/// The pair with its secondaries resampled, flattened and ready to take a shift. `secondaries` go with the layout's
/// bursts. Without any, the pair has its references alone.
Pair coregister(const BurstLayout& layout, const std::vector<Burst>& secondaries, const TerrainPtr& terrain);

}  // namespace burstlens
