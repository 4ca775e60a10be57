#pragma once

#include <optional>

#include "app/engine/picture.h"
#include "app/inspections/result.h"
#include "gpu/image/image.h"

namespace burstlens::inspections {

struct BlurFindings {
    Size size;
    std::size_t channels = 0;
    StoredType type = StoredType::Float32;
    std::string unit;
    bool isGaussian = false;
    double sigmaPixels = 0;
    Curve kernel;
    std::int64_t holes = 0;
    /// These two are unknown if every pixel is a hole.
    std::optional<double> rmsDifference;
    std::optional<double> largestDifference;

    std::vector<Point> profileEnds;
    bool profileIsAsked = false;
    bool profileIsCut = false;
    Curve before;
    Curve after;
};

io::Json toJson(const BlurFindings& findings);
Summary summarise(const BlurFindings& findings);

}  // namespace burstlens::inspections
