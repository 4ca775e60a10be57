#pragma once

namespace burstlens {

/// The numbers that a slider's positions stand for.
struct SliderScale {
    double minimum = 0;
    double maximum = 1;
    int decimals = 0;
    double sliderMost = 0;   ///< The slider's end, if not the maximum.
    double sliderLeast = 0;  ///< The slider's start, if not the minimum.
    bool logarithmic = false;
    const char* lowest = nullptr;  ///< The word for the minimum, and for any value below 0.
    bool powersOfTwo = false;

    double first() const;
    double last() const { return sliderMost > 0 ? sliderMost : maximum; }
    double valueAt(int position) const;
    /// With its fraction.
    double positionOf(double value) const;
};

}  // namespace burstlens
