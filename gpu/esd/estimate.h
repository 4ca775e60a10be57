#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gpu/esd/esd.h"

/// From the bins of `esd` to shifts, on the host. None of it touches a pixel.
namespace burstlens {

/// The bins of one range block of one overlap.
struct BlockBins {
    std::span<const PhasorSum> bins;  ///< `coherenceBins` of them, on the host.
    double radiansPerLine = 0;        ///< 2π · Δf · Δt at the block's centre.
};

/// A positive shift means that the ground lies on later lines of the secondary.
struct ShiftEstimate {
    std::int64_t pixels = 0;           ///< Kept.
    std::int64_t validPixels = 0;      ///< Kept or not.
    std::optional<double> phase;       ///< Of the summed phasors, in radians. None without a kept pixel.
    std::optional<double> phaseSigma;  ///< None with fewer than two range blocks that keep a pixel.
    /// Averaged over the kept pixels, or over the blocks if there are none.
    double radiansPerLine = 0;
    std::optional<double> meanCoherence;  ///< Of the valid pixels.
    std::optional<double> meanKeptCoherence;

    std::optional<double> shiftLines() const;
    std::optional<double> sigmaLines() const;
    /// Shifts beyond ± this wrap.
    double ambiguityLines() const;
};

/// The estimate from some blocks: one, an overlap's, or all.
ShiftEstimate estimateShift(std::span<const BlockBins> blocks, int thresholdStep);

struct SweepPoint {
    std::int64_t pixels = 0;
    std::optional<double> shiftLines;
};

/// What estimateShift gives at each threshold step, from 0 to `thresholdSteps`, from the totals of some overlaps.
std::vector<SweepPoint> sweepThresholds(std::span<const BinTotal> totals);

}  // namespace burstlens
