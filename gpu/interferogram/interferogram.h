#pragma once

#include "gpu/coherence/coherence.h"
#include "gpu/runtime/samples.h"

namespace burstlens {

/// @file
/// An interferogram in cells of looks, and what is taken from its phase.

/// Cell (i, j) sums the block of `looks` that starts at (i·looks.lines, j·looks.samples). Pixels outside the views
/// count as no-data.
void sumLooks(PairView pair, Size looks, View<LookSums> out, Stream& stream);

enum class LookPart {
    Coherence,           ///< |Σ m s*| / sqrt(Σ|m|² · Σ|s|²)
    ReferenceAmplitude,  ///< The root of the mean power.
    SecondaryAmplitude,
    Change,  ///< The secondary's power over the reference's, in dB.
};

/// NaN for a cell without a pixel.
void takeLookPart(View<const LookSums> sums, LookPart part, View<float> out, Stream& stream);

/// Σ m s*.
void takeLookProducts(View<const LookSums> sums, View<CFloat32> out, Stream& stream);

/// The complex mean of cells that were reduced as a phase.
void takeComplexMeans(View<const Cell> cells, View<CFloat32> out, Stream& stream);

/// exp(jφ) of a phase in radians. A phase of exactly 0 is no-data, as NaN is.
void unitPhasors(View<const float> phase, View<CFloat32> out, Stream& stream);

/// cos(scale · value + offset). No-data stays no-data.
void takeCosine(View<const float> values, float scale, float offset, View<float> out, Stream& stream);
/// x + iy, and 0+0i where either is no-data.
void joinParts(View<const float> x, View<const float> y, View<CFloat32> out, Stream& stream);

/// z · factor, or the conjugate of that.
struct PhaseTurn {
    CFloat32 factor{1, 0};
    bool conjugates = false;
};

/// Where a mask is given, pixels at which it is not above 0 become no-data.
void turnPhase(View<const CFloat32> in, PhaseTurn turn, View<CFloat32> out, Stream& stream,
               View<const float> mask = {});

/// 1 where the wrapped differences around the loop of a pixel and its neighbours to the right and below sum to ±2π,
/// and 0 where they sum to 0. NaN where one of the four is no-data, or outside the view.
void markResidues(View<const float> phase, View<float> out, Stream& stream);

/// The slope towards a light, as `down` times the rise to the next line plus `across` times that to the next sample.
struct Lighting {
    float down = 0;
    float across = 0;
};

/// From −1 on slopes that face away from the light to 1 on those that face it. Heights are level beyond the view.
void shadeRelief(View<const float> heights, Lighting lighting, View<float> out, Stream& stream);

}  // namespace burstlens
