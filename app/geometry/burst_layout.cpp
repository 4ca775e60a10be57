#include "app/geometry/burst_layout.h"

#include <cmath>
#include <numeric>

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

/// The scene's samples that are valid in the middle of every burst.
ValidSpan commonSamples(const PlacedSwath& swath) {
    ValidSpan common{0, swath.layout.size.samples - 1};
    for (const PlacedBurst& placed : swath.layout.bursts) {
        const ValidSpan own = placed.burst.annotation().valid.at(placed.burst.size().lines / 2);
        if (own.first >= 0)
            common = {std::max(common.first, own.first + placed.sceneSample),
                      std::min(common.last, own.last + placed.sceneSample)};
    }
    return {common.first + swath.columns.sceneSample, common.last + swath.columns.sceneSample};
}

void requireSamePixels(const Swath& first, const Swath& other) {
    // Over a whole frame, this much is a tenth of a pixel.
    constexpr double tolerance = 1e-6;
    if (std::abs(other.lineInterval / first.lineInterval - 1) > tolerance ||
        std::abs(other.rangeSamplingRate / first.rangeSamplingRate - 1) > tolerance)
        throw Error(first.name + " and " + other.name +
                    " are sampled differently, so they make no single scene. Choose one with --swath");
}

}  // namespace

BurstLayout layOut(const std::vector<Burst>& bursts) {
    std::vector<std::size_t> all(bursts.size());
    std::iota(all.begin(), all.end(), 0);
    return layOut(bursts, all);
}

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

FrameLayout layOutFrame(const std::vector<BurstLayout>& swaths) {
    const Burst& first = swaths.at(0).bursts.at(0).burst;
    int top = 0;
    for (const BurstLayout& swath : swaths) top = std::min(top, linesBetween(first, swath.bursts[0].burst));

    FrameLayout frame;
    for (const BurstLayout& layout : swaths) {
        const Swath& own = layout.bursts[0].burst.swath();
        requireSamePixels(first.swath(), own);
        PlacedSwath& swath =
            frame.swaths.emplace_back(PlacedSwath{layout, linesBetween(first, layout.bursts[0].burst) - top});
        const auto sample =
            static_cast<int>(std::lround((swath.nearDelay() - frame.swaths[0].nearDelay()) * own.rangeSamplingRate));
        swath.columns = {.name = own.name,
                         .sceneSample = sample,
                         .samples = layout.size.samples,
                         .endShown = sample + layout.size.samples};
        if (frame.swaths.size() > 1) {
            PlacedSwath& nearer = frame.swaths[frame.swaths.size() - 2];
            require(sample > nearer.columns.sceneSample && swath.columns.endShown > nearer.columns.endShown,
                    "the swaths do not follow each other in range");
            swath.columns.firstShown = nearer.columns.endShown =
                (commonSamples(nearer).last + commonSamples(swath).first + 1) / 2;
        }
        frame.size = {std::max(frame.size.lines, swath.sceneLine + layout.size.lines), swath.columns.endShown};
    }
    return frame;
}

SegmentLayout placeSegments(const FrameLayout& frame) {
    SegmentLayout scene{.size = frame.size};
    for (const PlacedSwath& swath : frame.swaths) {
        const SegmentLayout own = placeSegments(swath.layout);
        for (Overlap overlap : own.overlaps) {
            overlap.earlier += scene.segments.size();
            overlap.sceneLines = {overlap.sceneLines.first + swath.sceneLine, overlap.sceneLines.end + swath.sceneLine};
            scene.overlaps.push_back(overlap);
        }
        for (Placement segment : own.segments) {
            segment.sceneLine += swath.sceneLine;
            segment.swath = scene.swaths.size();
            scene.segments.push_back(segment);
        }
        scene.swaths.push_back(swath.columns);
        scene.lineInterval = own.lineInterval;
    }
    return scene;
}

}  // namespace burstlens
