#pragma once

#include "gpu/runtime/stream.h"
#include "gpu/runtime/view.h"

namespace burstlens {

/// A boxcar of lines × samples. It starts (w − 1)/2 before its pixel, so even sizes lean forward.
using Window = Size;

inline constexpr int largestWindow = 65;

/// How far a window reaches beyond its pixel, at most.
constexpr Size haloOf(Window window) { return {window.lines / 2, window.samples / 2}; }

/// Two coregistered images, each CInt16 or CFloat32. Samples outside either view count as zero in both, so
/// give the whole image, or the region of interest with its halo.
struct PairView {
    ConstView reference;
    ConstView secondary;
};

/// Leave out what is not wanted. If both are given, they cover the same region.
struct CoherenceOutputs {
    View<float> magnitude;   ///< 0..1, and NaN where the pixel is not valid in both images.
    View<CFloat32> complex;  ///< Σ m s* / sqrt(Σ|m|² Σ|s|²), and 0+0i where the pixel is not valid.

    constexpr Region region() const { return magnitude ? magnitude.region : complex.region; }
};

/// Boxcar coherence of two coregistered images, in one pass. A pixel's value has the same bits whichever
/// region it is asked for in.
void coherence(PairView pair, Window window, CoherenceOutputs out, Stream& stream);

/// Throws InvalidArgument unless both sides are 1 to `largestWindow`.
void checkWindow(Window window);

/// The mean that `coherence` gives for `looks` independent samples of unrelated images.
double noiseCoherence(double looks);

}  // namespace burstlens
