#pragma once

#include "gpu/display/histogram.h"

namespace burstlens {

/// The range in fixed point, with as many steps as a float has.
inline constexpr int positionBits = 24;

struct HistogramScale {
    float low;
    float positionsPerUnit;
    int steps;

    /// From 0 to 2^24 for any value. Halving first keeps the difference of two large floats finite.
    BURSTLENS_SHARED std::uint32_t position(float value) const {
        constexpr auto last = static_cast<float>(1 << positionBits);
        const float place = (0.5F * value - 0.5F * low) * (2 * positionsPerUnit);
        const float raised = place > 0 ? place : 0;
        return static_cast<int>(raised < last ? raised : last);
    }
    BURSTLENS_SHARED int level(std::uint32_t position) const {
        const std::uint64_t scaled = std::uint64_t{position} * static_cast<std::uint32_t>(steps);
        return static_cast<int>((scaled + (1 << (positionBits - 1))) >> positionBits);
    }
    /// The counts are followed by the sum of all positions.
    BURSTLENS_SHARED int sumIndex() const { return steps + 1; }
};

void countCpu(View<const float> values, HistogramScale scale, std::int64_t* counts, Stream& stream);
void countCuda(View<const float> values, HistogramScale scale, std::int64_t* counts, Stream& stream);

}  // namespace burstlens
