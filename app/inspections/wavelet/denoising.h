#pragma once

#include "app/engine/strips.h"
#include "app/inspections/wavelet/decomposition.h"

/// BayesShrink (Chang, Yu and Vetterli 2000), averaged over shifted copies of the picture.
namespace burstlens::inspections {

/// The standard deviation of white noise in each colour plane, from the median magnitude of the finest diagonal band.
/// A plane without such coefficients has none. `range` is the picture's.
std::vector<std::optional<double>> estimateNoise(const Decomposition& noisy, Range range, Context& context);
/// What `estimateNoise` needs of most pictures, for a pass that is made anyway.
std::vector<HistogramRequest> likelyNoiseHistograms(const Decomposition& noisy, Range range);

/// The bands of the denoised picture. `strength` multiplies all thresholds.
Decomposition denoise(const Decomposition& picture, Range range, double strength, Context& context);

}  // namespace burstlens::inspections
