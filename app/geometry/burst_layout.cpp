#include "app/geometry/burst_layout.h"

#include <cmath>

#include "app/engine/mosaic.h"

namespace burstlens {

BurstLayout layOut(const std::vector<Burst>& bursts, const std::vector<std::size_t>& chosen) {
    double nearDelay = bursts.at(chosen.at(0)).delayOf(0);
    for (const std::size_t index : chosen) nearDelay = std::min(nearDelay, bursts[index].delayOf(0));
    BurstLayout layout;
    for (const std::size_t index : chosen) {
        const Burst& burst = bursts[index];
        const int line = layout.bursts.empty()
                             ? 0
                             : layout.bursts.back().sceneLine + linesBetween(layout.bursts.back().burst, burst);
        const auto sample =
            static_cast<int>(std::lround((burst.delayOf(0) - nearDelay) * burst.swath().rangeSamplingRate));
        layout.bursts.push_back({burst, static_cast<int>(index) + 1, line, sample});
        layout.size = {line + burst.size().lines, std::max(layout.size.samples, sample + burst.size().samples)};
    }
    return layout;
}

Pair pairOutline(const BurstLayout& layout) {
    constexpr int separationSteps = 32;
    Pair pair{layout.size};
    pair.lineInterval = layout.bursts[0].burst.swath().lineInterval;
    for (const PlacedBurst& placed : layout.bursts) {
        Sampling sampling{pair.lineInterval,
                          placed.burst.swath().rangeSamplingRate,
                          {},
                          std::make_shared<DopplerRamp>(placed.burst.ramp()),
                          placed.sceneSample};
        for (int step = 0; step <= separationSteps; ++step)
            sampling.centroidHz.values.push_back(
                placed.burst.centroidHz((layout.size.samples - 1.0) * step / separationSteps - placed.sceneSample));
        pair.bursts.push_back({placed.number, nullptr, nullptr, placed.sceneLine, placed.burst.validLines(), sampling});
    }
    for (std::size_t index = 0; index + 1 < pair.bursts.size(); ++index) {
        const PlacedBurst& earlier = layout.bursts[index];
        const Burst& later = layout.bursts[index + 1].burst;
        Overlap overlap{index,
                        commonLines(pair.bursts[index], pair.bursts[index + 1]),
                        {},
                        secondsBetween(earlier.burst.start(), later.start())};
        if (overlap.sceneLines.count() <= 0) continue;
        for (int step = 0; step <= separationSteps; ++step) {
            const double sample = (layout.size.samples - 1.0) * step / separationSteps - earlier.sceneSample;
            overlap.separationHz.values.push_back(
                spectralSeparationHz(earlier.burst, later, earlier.burst.delayOf(sample)));
        }
        pair.overlaps.push_back(overlap);
    }
    return pair;
}

RasterPtr BurstSamples::of(const Burst& burst) {
    auto found =
        std::find_if(opened_.begin(), opened_.end(), [&](const auto& entry) { return entry.first == &burst.swath(); });
    if (found == opened_.end()) found = opened_.emplace(found, &burst.swath(), burst.swath().openSamples());
    return crop(found->second, burst.stored());
}

RasterPtr BurstSamples::of(const PlacedBurst& placed, int sceneSamples) {
    const RasterPtr raster = of(placed.burst);
    return makeMosaic({raster->size().lines, sceneSamples}, {{raster, raster->bounds(), 0, placed.sceneSample}});
}

}  // namespace burstlens
