#pragma once

#include "app/geometry/swath.h"

namespace burstlens {

/// A reference burst at its place in a scene.
struct PlacedBurst {
    Burst burst;
    int number = 1;
    int sceneLine = 0;
    /// Slices can start at different ranges. The burst's sample 0 is this sample of the scene.
    int sceneSample = 0;

    Position own(Position inScene) const { return {inScene.line - sceneLine, inScene.sample - sceneSample}; }
};

/// Some bursts of one date on one grid, which runs from the first burst's line 0 to the last burst's end.
struct BurstLayout {
    Size size;
    std::vector<PlacedBurst> bursts;
};

/// `chosen` are rising indices into `bursts`, at least one.
BurstLayout layOut(const std::vector<Burst>& bursts, const std::vector<std::size_t>& chosen);

/// The layout's bursts as segments, with their overlaps.
SegmentLayout placeSegments(const BurstLayout& layout);

}  // namespace burstlens
