#pragma once

#include <vector>

#include "gpu/runtime/region.h"

/// The image operators' definitions in double precision, sharing no code with the operators. Images are line by line.
namespace burstlens::plain {

/// The nested mosaic of the 5/3 transform, or of the 9/7.
std::vector<double> waveletMosaic(std::vector<double> image, Size size, int levels, bool lossless);

/// One channel after both passes of the blur.
std::vector<double> blurChannel(const std::vector<double>& values, const std::vector<bool>& solid, Size size,
                                const std::vector<double>& weights, bool wrap, bool rounds);

/// Row 2r of Pascal's triangle.
std::vector<double> binomialWeights(int radius);

}  // namespace burstlens::plain
