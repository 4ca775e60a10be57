#pragma once

#include <optional>
#include <span>

#include "gpu/coherence/coherence.h"
#include "gpu/tops/tops.h"

/// Offsets from the correlation of amplitudes, on the host. They are ten to a hundred times coarser than ESD's,
/// and do not wrap.
namespace burstlens::insar {

/// Where the secondary's speckle lies relative to the reference's. Positive means on later lines or samples.
struct AmplitudeOffset {
    Position offset;
    std::optional<Position> sigma;  ///< From the scatter between patches.
};

/// The cross-spectrum of one patch's oversampled amplitudes.
struct PatchCorrelation {
    Size size;  ///< Of the patch.
    std::vector<CFloat32> spectrum;
};

/// Up to `most` patches spread across a strip, each of an even size. None if the strip is too small.
std::vector<Region> correlationPatches(Region strip, int most);

/// Correlates a patch whose Doppler rises by `chirp` cycles a line, each line. None if much of it is invalid.
std::optional<PatchCorrelation> correlate(PairView patch, double chirp);

/// The peak of the summed correlations, which have one size. None if no peak stands out from the noise.
std::optional<AmplitudeOffset> findOffset(std::span<const PatchCorrelation> patches);

}  // namespace burstlens::insar
