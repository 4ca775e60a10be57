#pragma once

#include <optional>

#include "app/inspections/interval.h"
#include "app/inspections/parameters.h"
#include "gpu/image/image.h"

namespace burstlens::inspections {

/// How a recording is cut into subframes. What is empty is left to the search.
struct TuningSettings {
    std::optional<int> fftSize;
    std::optional<bool> extendedPrefix;
    std::optional<double> offset;  ///< In the file's samples.
    std::optional<double> cfoHz;
    int capture = 0;  ///< Counted from 1. 0 is the first that lasts a frame.
    bool modulates = false;
    std::optional<Interval> time;
};

/// The value is the number of points along each side of the constellation.
enum class Modulation { Qpsk = 2, Qam16 = 4, Qam64 = 8 };

struct OfdmSettings {
    TuningSettings tuning;
    int firstSubframe = 0;
    int subframes = 20;
    int plottedSymbol = 0;
    bool showsBroadcast = true;  ///< The constellation is the broadcast channel's, and else that of the data.
    std::vector<Point> region;
    bool equalises = true;
    std::optional<Modulation> modulation;
};

inline constexpr const char* offsetFlag = "offset";
inline constexpr const char* cfoFlag = "cfo";

Parameters ofdmParameters();
/// Such as "16qam".
std::string nameOf(Modulation modulation);

}  // namespace burstlens::inspections
