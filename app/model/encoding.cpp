#include "app/model/encoding.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <span>

namespace burstlens {
namespace {

float markerOf(const Encoding& encoding) {
    if (!encoding.noData) return noData;
    return static_cast<float>(std::clamp<double>(*encoding.noData, -FLT_MAX, FLT_MAX));
}

void decodeReal(std::span<float> values, const Encoding& encoding) {
    const float marker = markerOf(encoding);
    if (encoding.noData) std::replace(values.begin(), values.end(), marker, noData);
    if (encoding.missingValue)
        std::replace(values.begin(), values.end(), static_cast<float>(*encoding.missingValue), noData);
    if (std::isfinite(encoding.leastValid) || std::isfinite(encoding.mostValid))
        std::ranges::replace_if(
            values, [&](float value) { return value < encoding.leastValid || value > encoding.mostValid; }, noData);
    if (!encoding.isSignedByte && !encoding.isScaled()) return;
    for (float& value : values) {
        const float stored = encoding.isSignedByte && value > 127 ? value - 256 : value;
        const double linear = stored * encoding.scale + encoding.offset;
        value = stored == marker ? noData : static_cast<float>(encoding.isLogarithm ? std::pow(10, linear) : linear);
    }
}

/// One part alone that equals the marker is data. GDAL's own mask tests the real part, and would drop it.
template <class T>
void blankMarked(std::span<T> samples, float marker) {
    if (marker == 0 || std::isnan(marker)) return;
    for (T& sample : samples) {
        const CFloat32 z = toFloat(sample);
        if (z.re == marker && (z.im == marker || z.im == 0)) sample = {};
    }
}

void decodeComplex(std::span<CFloat32> samples, const Encoding& encoding) {
    blankMarked(samples, markerOf(encoding));
    if (!encoding.isScaled()) return;
    const auto scaled = [&](float part) { return static_cast<float>(part * encoding.scale + encoding.offset); };
    for (CFloat32& z : samples) {
        if (z.re != 0 || z.im != 0) z = {scaled(z.re), scaled(z.im)};
    }
}

}  // namespace

void Encoding::decode(AnyView pixels) const {
    const Region region = pixels.region;
    const auto count = static_cast<std::size_t>(region.samples);
    for (int line = region.line; line < region.endLine(); ++line) {
        if (pixels.type == SampleType::Float32)
            decodeReal({pixels.as<float>().pointer(line, region.sample), count}, *this);
        if (pixels.type == SampleType::CFloat32)
            decodeComplex({pixels.as<CFloat32>().pointer(line, region.sample), count}, *this);
        if (pixels.type == SampleType::CInt16)
            blankMarked(std::span(pixels.as<CInt16>().pointer(line, region.sample), count), markerOf(*this));
    }
}

}  // namespace burstlens
