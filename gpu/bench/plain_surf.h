#pragma once

#include <vector>

#include "gpu/surf/surf.h"

/// SURF's definitions in double precision, pixel by pixel and with no integral image.
namespace burstlens::plain {

/// Grey values from 0 to 1, line by line.
struct GreyImage {
    std::vector<float> values;
    Size size;

    /// Random blobs of several sizes, in 8-bit steps.
    static GreyImage blobs(Size size, unsigned seed);

    /// The sum over half-width a and half-height b about (x, y), with each pixel's share of its area.
    double box(double x, double y, double a, double b) const;
    double response(int x, int y, double scale, const SurfOptions& options) const;
    /// With wavelets at their exact places and sizes, where the operator rounds both.
    double angle(const Keypoint& keypoint) const;
    std::vector<double> descriptor(const Keypoint& keypoint, bool extended) const;
};

}  // namespace burstlens::plain
