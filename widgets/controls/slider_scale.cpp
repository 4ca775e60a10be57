#include "widgets/controls/slider_scale.h"

#include <algorithm>
#include <cmath>

namespace burstlens {
namespace {

constexpr double positionsPerDecade = 40;

}  // namespace

double SliderScale::first() const {
    if (sliderLeast != 0) return sliderLeast;
    // One step below 0 is enough for all the values that the word stands for.
    if (lowest != nullptr && minimum < 0) return -last() / 20;
    return sliderMost > 0 ? std::max(minimum, -sliderMost) : minimum;
}

double SliderScale::valueAt(int position) const {
    const double stepsPerUnit = std::pow(10.0, decimals);
    if (lowest != nullptr && position < 0) return minimum;
    if (powersOfTwo) return std::clamp(std::ldexp(1.0, position), minimum, maximum);
    if (!logarithmic) return position / stepsPerUnit;
    const double steps = std::pow(10.0, position / positionsPerDecade) - 1;
    const double digit = std::pow(10.0, std::max(0.0, std::floor(std::log10(steps + 1)) - 2));
    return std::clamp(std::round(steps / digit) * digit / stepsPerUnit, minimum, maximum);
}

double SliderScale::positionOf(double value) const {
    if (powersOfTwo) return std::log2(std::max(value, 1.0));
    const double steps = value * std::pow(10.0, decimals);
    return logarithmic ? positionsPerDecade * std::log10(1 + std::max(0.0, steps)) : std::clamp(steps, -2e9, 2e9);
}

}  // namespace burstlens
