#pragma once

#include "app/inspections/interval.h"
#include "gpu/fourier/spectrogram.h"

namespace burstlens::inspections {

inline constexpr int smallestSpectrogramFft = 16;
inline constexpr int largestSpectrogramFft = 16384;

struct SpectrogramSettings {
    int fftSize = 1024;
    /// The ends of the colours, in dBFS. Without them, they follow the recording.
    std::optional<double> powerMax;
    std::optional<double> powerMin;
    PowerDetector detector = PowerDetector::Peak;
    /// The cursors.
    std::optional<Interval> time;
    std::optional<Interval> frequency;
    bool narrows = false;  ///< The export has the band between the cursors alone.

    bool hasCursors() const { return time || frequency; }
};

inline constexpr const char* fftSizeFlag = "fft-size";
inline constexpr const char* powerMaxFlag = "power-max";
inline constexpr const char* powerMinFlag = "power-min";

Parameters spectrogramParameters();

}  // namespace burstlens::inspections
