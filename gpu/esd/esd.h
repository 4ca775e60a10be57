#pragma once

#include "gpu/coherence/coherence.h"

namespace burstlens {

/// The four rasters of a burst overlap, in the overlap's own coordinates. Windows stop where the views do.
/// The two references share a sample type, and so do the two secondaries.
struct OverlapView {
    PairView forward;   ///< The end of the earlier burst, where Doppler is positive.
    PairView backward;  ///< The start of the later burst.
};

/// Thresholds are multiples of 1/thresholdSteps.
inline constexpr int thresholdSteps = 1000;
/// Bin k holds k ≤ 1000·c < k + 1. The last holds c = 1, which no threshold keeps.
inline constexpr int coherenceBins = thresholdSteps + 1;
/// A unit phasor in fixed point. Integer sums do not depend on their order, so results repeat exactly.
inline constexpr int phasorUnit = 1 << 15;

struct PhasorSum {
    std::int64_t re = 0;
    std::int64_t im = 0;
    std::int64_t pixels = 0;

    constexpr PhasorSum& operator+=(const PhasorSum& other) {
        re += other.re;
        im += other.im;
        pixels += other.pixels;
        return *this;
    }
    constexpr bool operator==(const PhasorSum&) const = default;
};

/// An overlap's cut along range. The scatter between blocks gives the standard error.
struct RangeBlocks {
    /// Enough for a steady error estimate.
    static constexpr int most = 32;
    /// Wider than the speckle's correlation, so that blocks are independent.
    static constexpr int narrowest = 32;

    int samples = 0;  ///< Of the whole overlap.

    constexpr int width() const { return samples > most * narrowest ? roundUp(divideUp(samples, most), 8) : narrowest; }
    constexpr int count() const { return divideUp(samples, width()); }
    constexpr double centre(int block) const {
        return (block * width() + std::min(samples, (block + 1) * width()) - 1) / 2.0;
    }
    constexpr int bins() const { return count() * coherenceBins; }
};

/// Leave out what is not wanted.
struct EsdOutputs {
    /// [range block][coherence bin], on the stream's device. Added to, so that strips can share it.
    PhasorSum* bins = nullptr;
    /// Mean of the two looks' coherence. NaN unless the pixel is valid in all four rasters.
    View<float> coherence;
    /// d/|d| with d = (mF sF*)(mB sB*)*, or 0+0i.
    View<CFloat32> phasor;
};

/// One pass over `region` of an overlap: both coherences, the double difference, and its sums for every
/// threshold. Output maps cover the region.
void esd(OverlapView overlap, Window window, Region region, RangeBlocks blocks, EsdOutputs out, Stream& stream);

/// One coherence bin of a whole overlap.
struct BinTotal {
    PhasorSum sum;
    double weightedRate = 0;  ///< Each block's 2π · Δf · Δt, times its pixels.
};

/// Sums the bins of `esd` over each overlap's range blocks, which is all that a sweep needs. `bins` and
/// `radiansPerLine` have an overlap's blocks one after the other, and `totals` gets [overlap][coherence bin]. All are
/// on the device.
void sumRangeBlocks(const PhasorSum* bins, const double* radiansPerLine, int overlaps, RangeBlocks blocks,
                    BinTotal* totals, Stream& stream);

/// From a coherence map of `esd`: 1 where threshold ≤ c < 1, 0 where not, and NaN for no-data.
void keptMask(View<const float> coherence, int thresholdStep, View<float> out, Stream& stream);

}  // namespace burstlens
