#pragma once

#include "app/inspections/parameters.h"
#include "gpu/image/image.h"

namespace burstlens::inspections {

struct SpectrumSettings {
    Chain source;
    int burst = 0;  ///< 0 is the middle one.
    std::vector<Point> region;
    bool deramps = false;
    int length = 512;
    int azimuthLength = 128;
    double interferenceDb = 3;
    /// These two are 0 to take the file's.
    double rangeRateHz = 0;
    double lineRateHz = 0;
};

Parameters spectrumParameters();

}  // namespace burstlens::inspections
