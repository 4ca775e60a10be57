#pragma once

#include "tests/support/files.h"

namespace burstlens::testing {

/// A file of any type and number of bands, through GDAL, whose pixels are `value(band, line, sample)`.
void writeBands(const QString& path, Size size, int bands, const char* type,
                const std::function<double(int, int, int)>& value, RasterOptions options = {});

/// Rounded blobs from 0 to 255 that never repeat, as a function of any position.
double texture(double line, double sample, int seed = 0);

/// The largest difference between two files' bands. It is infinite unless their sizes and their NaN agree.
double largestDifference(const StoredRaster& a, const StoredRaster& b);

}  // namespace burstlens::testing
