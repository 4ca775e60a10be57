#pragma once

#include "gpu/wavelet/levels.h"

/// Wavelet shrinkage without its dependence on the grid: the mean over copies of an image that are shifted by 0 to 7
/// pixels along both axes, with mirrored edges.
namespace burstlens {

inline constexpr int mostSpunLevels = 16;

/// The part of the image that a region of the result depends on. Its margin doubles with each level.
Region spinningSupport(Region pixels, int levels, Size image);

/// `each` has an entry for each of `waveletBands`, and so gives the number of levels. `in` covers the support of `out`,
/// and has no no-data. The 5/3 takes whole numbers, and rounds what it shrinks.
void shrinkShiftedCopies(View<const float> in, Size image, WaveletFilter filter, const std::vector<Shrinkage>& each,
                         View<float> out, Stream& stream);

}  // namespace burstlens
