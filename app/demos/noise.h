#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "gpu/runtime/samples.h"

namespace burstlens::demos {

/// 64 well-mixed bits from a seed and two coordinates. Any pixel can thus be simulated alone.
inline std::uint64_t randomBits(std::uint64_t seed, std::int64_t i, std::int64_t j) {
    std::uint64_t bits =
        seed * 0xD1342543DE82EF95 + (static_cast<std::uint64_t>(i) << 32) + static_cast<std::uint32_t>(j);
    for (int round = 0; round < 3; ++round) bits = (bits ^ (bits >> 31)) * 0x9E3779B97F4A7C15;
    return bits ^ (bits >> 32);
}

/// Rounds down, faster than std::floor does without SSE 4.
inline std::int64_t cellOf(double position) {
    const auto whole = static_cast<std::int64_t>(position);
    return position < static_cast<double>(whole) ? whole - 1 : whole;
}

/// From 0 to 1.
inline double uniform(std::uint64_t seed, std::int64_t i, std::int64_t j) {
    return static_cast<double>(randomBits(seed, i, j) >> 40) / (1 << 24);
}

/// Smooth noise from 0 to 1, with features one unit wide.
inline double hills(std::uint64_t seed, double y, double x) {
    const std::int64_t i = cellOf(y);
    const std::int64_t j = cellOf(x);
    const auto ease = [](double from, double to, double t) { return from + (to - from) * t * t * (3 - 2 * t); };
    const double across = x - static_cast<double>(j);
    return ease(ease(uniform(seed, i, j), uniform(seed, i, j + 1), across),
                ease(uniform(seed, i + 1, j), uniform(seed, i + 1, j + 1), across), y - static_cast<double>(i));
}

/// Equally likely values of a unit Gaussian.
const std::array<float, 4096>& gaussianLevels();

/// As a product stores it.
inline CInt16 rounded(CFloat32 z) {
    const auto whole = [](float value) { return static_cast<std::int16_t>(value + std::copysign(0.5F, value)); };
    return {whole(z.re), whole(z.im)};
}

}  // namespace burstlens::demos
