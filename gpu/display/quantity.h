#pragma once

#include <cmath>

#include "gpu/runtime/samples.h"

namespace burstlens {

/// The real number that is taken from a sample, and with it the way that samples are averaged.
enum class Quantity {
    Value,      ///< A real sample as it is. Averages plainly.
    Amplitude,  ///< |z|. Averages in power, as looks do.
    Decibels,   ///< 10·log10 |z|². Averages in power.
    Phase,      ///< arg z in radians. Averages as a complex number.
};

/// The values at the two ends of a scale.
struct Range {
    float low = 0;
    float high = 1;

    constexpr bool operator==(const Range&) const = default;
};

/// One sample as a sum. Its count is 0 for no-data.
BURSTLENS_SHARED Cell cellOf(float value, Quantity quantity) {
    const bool valid = std::abs(value) <= std::numeric_limits<float>::max();
    const float term = quantity == Quantity::Value ? value : value * value;
    return {valid ? term : 0.0F, 0.0F, valid ? 1.0F : 0.0F};
}

BURSTLENS_SHARED Cell cellOf(CFloat32 z, Quantity quantity) {
    const float p = power(z);
    const bool valid = isValidPower(p);
    const bool phase = quantity == Quantity::Phase;
    return {valid ? (phase ? z.re : p) : 0.0F, valid && phase ? z.im : 0.0F, valid ? 1.0F : 0.0F};
}

BURSTLENS_SHARED Cell cellOf(CInt16 z, Quantity quantity) { return cellOf(toFloat(z), quantity); }
BURSTLENS_SHARED Cell cellOf(Cell cell, Quantity) { return cell; }

BURSTLENS_SHARED void add(Cell& sum, Cell part, float weight = 1.0F) {
    sum.x += weight * part.x;
    sum.y += weight * part.y;
    sum.count += weight * part.count;
}

/// The average that a sum stands for, or NaN if it holds no pixel.
BURSTLENS_SHARED float valueOf(Cell cell, Quantity quantity) {
    if (!(cell.count > 0)) return noData;
    switch (quantity) {
        case Quantity::Amplitude: return std::sqrt(cell.x / cell.count);
        case Quantity::Decibels: return 10.0F * std::log10(cell.x / cell.count);
        case Quantity::Phase: return std::atan2(cell.y, cell.x);
        default: return cell.x / cell.count;
    }
}

}  // namespace burstlens
