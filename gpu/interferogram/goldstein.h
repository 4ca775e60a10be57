#pragma once

#include "gpu/runtime/buffer.h"

namespace burstlens {

/// The part of an interferogram that the filter reads for a region. It may reach beyond the image.
Region goldsteinSupport(Region region);

/// The Goldstein filter. Patches of 32 × 32 pixels start every 16, the first at −16. A patch's spectrum Z is multiplied
/// by (S / max S)^α, where S is |Z| averaged over 3 × 3 bins. The patches are then added with triangular weights.
///
/// `alpha` runs from 0, which changes nothing, to 1. No-data and what lies outside `in` count as zero, and no-data
/// stays no-data.
void goldstein(View<const CFloat32> in, float alpha, View<CFloat32> out, Stream& stream);

}  // namespace burstlens
