#pragma once

#include <array>

#include "gpu/coherence/coherence.h"

namespace burstlens::insar {

/// How alike the speckle of neighbouring pixels is. Radar images are oversampled, so a window holds fewer independent
/// looks than pixels, and noise reads a higher coherence than their number suggests.
struct SpeckleCorrelation {
    static constexpr int lags = 4;

    /// |ρ| of the reference times |ρ| of the secondary, at 1 to `lags` pixels.
    std::array<double, lags> down{};
    std::array<double, lags> across{};

    /// From a patch on the host. One that is too small or not valid gives no correlation.
    static SpeckleCorrelation measure(PairView patch);

    double effectiveLooks(Window window) const;
};

/// The mean of the estimate from `looks` independent samples, for a true coherence and no fringes.
double expectedCoherence(double truth, double looks);

}  // namespace burstlens::insar
