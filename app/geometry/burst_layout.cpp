#include "app/geometry/burst_layout.h"

#include <cmath>

namespace burstlens {
namespace {

/// A function of a burst's own samples, at even steps across the scene.
AlongRange tabulate(const BurstLayout& layout, const PlacedBurst& placed,
                    const std::function<double(double)>& valueAt) {
    constexpr int steps = 32;
    AlongRange table;
    for (int step = 0; step <= steps; ++step)
        table.values.push_back(valueAt((layout.size.samples - 1.0) * step / steps - placed.sceneSample));
    return table;
}

}  // namespace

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

SegmentLayout placeSegments(const BurstLayout& layout) {
    SegmentLayout scene{.size = layout.size, .lineInterval = layout.bursts[0].burst.swath().lineInterval};
    for (const PlacedBurst& placed : layout.bursts) {
        const Burst& burst = placed.burst;
        const Sampling sampling{
            .lineInterval = scene.lineInterval,
            .rangeRateHz = burst.swath().rangeSamplingRate,
            .centroidHz = tabulate(layout, placed, [&](double sample) { return burst.centroidHz(sample); }),
            .ramp = std::make_shared<DopplerRamp>(burst.ramp()),
            .rampSample = placed.sceneSample};
        scene.segments.push_back({.number = placed.number,
                                  .sceneLine = placed.sceneLine,
                                  .lines = burst.size().lines,
                                  .valid = burst.validLines(),
                                  .sampling = sampling});
    }
    for (std::size_t index = 0; index + 1 < layout.bursts.size(); ++index) {
        if (scene.commonLines(index).count() <= 0) continue;
        const Burst& earlier = layout.bursts[index].burst;
        const Burst& later = layout.bursts[index + 1].burst;
        const auto separationHz = [&](double sample) {
            return spectralSeparationHz(earlier, later, earlier.delayOf(sample));
        };
        scene.overlaps.push_back({.earlier = index,
                                  .sceneLines = scene.commonLines(index),
                                  .separationHz = tabulate(layout, layout.bursts[index], separationHz),
                                  .cycleSeconds = secondsBetween(earlier.start(), later.start())});
    }
    return scene;
}

}  // namespace burstlens
