#pragma once

#include <opencv2/core.hpp>

#include "tests/support/files.h"

namespace burstlens::testing {

/// Red, green and blue with a photograph's statistics: discs of every size that cover each other, and a little noise.
cv::Mat3f makePhotograph(int seed, cv::Size size = {320, 240});

/// As bytes, in the format of its extension: .png, .jpg or .tif. It makes the folder.
void writePhotograph(const QString& path, const cv::Mat& levels, RasterOptions options = {});

}  // namespace burstlens::testing
