#pragma once

#include <cmath>
#include <limits>
#include <optional>
#include <string>

#include "gpu/runtime/view.h"

namespace burstlens {

/// What a file declares about the numbers that it stores: value = stored · scale + offset.
struct Encoding {
    double scale = 1;
    double offset = 0;
    bool isLogarithm = false;      ///< The value is ten to the power of that.
    bool isSignedByte = false;     ///< Bytes that were read as 128 to 255 are negative.
    std::optional<double> noData;  ///< As it is stored.
    std::string unit;
    /// Stored numbers beyond these are no-data too.
    double leastValid = -std::numeric_limits<double>::infinity();
    double mostValid = std::numeric_limits<double>::infinity();
    std::optional<double> missingValue;  ///< A second number that stands for no-data.

    /// Whether more than the one `noData` number stands for no-data.
    bool hasFurtherNoData() const { return missingValue || std::isfinite(leastValid) || std::isfinite(mostValid); }
    bool isScaled() const { return scale != 1 || offset != 0 || isLogarithm; }
    /// Turns stored numbers into values, in host memory. A scaled complex view must be CFloat32.
    void decode(AnyView pixels) const;
};

/// Makes the pixels no-data at which `isValid(line, sample)` is false.
template <class IsValid>
void blankInvalid(AnyView pixels, IsValid isValid) {
    for (int line = pixels.region.line; line < pixels.region.endLine(); ++line) {
        for (int sample = pixels.region.sample; sample < pixels.region.endSample(); ++sample) {
            if (isValid(line, sample)) continue;
            if (pixels.type == SampleType::Float32) pixels.as<float>().at(line, sample) = noData;
            if (pixels.type == SampleType::CInt16) pixels.as<CInt16>().at(line, sample) = {};
            if (pixels.type == SampleType::CFloat32) pixels.as<CFloat32>().at(line, sample) = {};
        }
    }
}

}  // namespace burstlens
