#pragma once

#include "gpu/wavelet/levels.h"

/// The norms of a band's filters over all its levels, away from the image's edges. The transforms are not orthonormal,
/// so these differ from band to band.
namespace burstlens {

/// The standard deviation of a band's coefficients for white noise of standard deviation 1.
double noiseGain(const WaveletBand& band, WaveletFilter filter, Size image);

/// The root of the squared error, summed over the image, that an error of 1 in one of the band's coefficients makes.
double errorGain(const WaveletBand& band, WaveletFilter filter, Size image);

}  // namespace burstlens
