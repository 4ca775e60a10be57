#pragma once

#include "app/geometry/swath.h"

namespace burstlens {

/// A reference burst at its place in the scene of its own swath.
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
/// All of them.
BurstLayout layOut(const std::vector<Burst>& bursts);

/// The layout's bursts as segments, with their overlaps.
SegmentLayout placeSegments(const BurstLayout& layout);

struct PlacedSwath {
    BurstLayout layout;
    int sceneLine = 0;  ///< Of its line 0.
    SwathColumns columns;

    /// The two-way delay of its sample 0.
    double nearDelay() const { return layout.bursts[0].burst.delayOf(-layout.bursts[0].sceneSample); }
};

/// One swath or several on one grid. The swaths of a Sentinel-1 SLC share their line interval and their sampling rate,
/// so each is laid on the nearest whole line and sample, and none is resampled.
struct FrameLayout {
    Size size;
    std::vector<PlacedSwath> swaths;  ///< From near to far range.
};

/// Throws Error if the swaths' pixels differ in size.
FrameLayout layOutFrame(const std::vector<BurstLayout>& swaths);

SegmentLayout placeSegments(const FrameLayout& frame);

}  // namespace burstlens
