#pragma once

#include "app/inspections/parameters.h"
#include "gpu/image/image.h"

namespace burstlens::inspections {

struct BlurSettings {
    Chain source;
    int radius = 3;
    double sigma = 0;  ///< Above 0, a Gaussian takes the place of the radius.
    bool wraps = false;
    std::vector<Point> profile;  ///< Empty for the middle line.
};

Parameters blurParameters();

}  // namespace burstlens::inspections
