#pragma once

#include <vector>

#include "gpu/runtime/stream.h"
#include "gpu/runtime/view.h"
#include "gpu/tops/tops.h"

namespace burstlens {

/// @file
/// Offsets between two images, from the normalised correlation of their amplitudes in patches.

/// Where one patch of the reference lies in the secondary.
struct PatchOffset {
    Position offset;  ///< Its place in the secondary's window, less its place in the reference's.
    /// From 0 to 1. It is 0 if a tenth of the patch is no-data, or if the best place is at the window's edge.
    double correlation = 0;
    Position centroid;  ///< Of the secondary's spectrum, in cycles a pixel. It is 0 for real images.
};

/// Each view is a column of square windows from (0, 0), all Float32 or all CFloat32. A window's side is a multiple of 4
/// from 32 to 1,024. The patch is the middle of the reference's window, with half its side, and is searched for in all
/// of the secondary's. Complex samples are first oversampled by 2 about the centre of their spectrum, because taking
/// the amplitude doubles their bandwidth.
std::vector<PatchOffset> correlatePatches(ConstView references, ConstView secondaries, Stream& stream);

/// v + 1i for each value v, so that `resample` can take a real image in which 0 is data.
void carryInComplex(View<const float> values, View<CFloat32> out, Stream& stream);
/// The way back.
void takeCarried(View<const CFloat32> carried, View<float> out, Stream& stream);

}  // namespace burstlens
