#pragma once

#include "app/radio/lte_signals.h"

namespace burstlens {

/// The search looks at this many subframes from the start, and this far on both sides of 0 Hz.
inline constexpr int searchedSubframes = 40;
inline constexpr double searchedHz = 50000;

struct FoundCell {
    LteCell cell;
    /// The first prefix sample of a subframe 0, within a frame's length of the start.
    std::int64_t frameStart = 0;
    double frequency = 0;  ///< Of the carrier in the recording, in subcarriers.
};

/// The strongest FDD cell, from its synchronisation signals. Its reference signals then give the ports, the bandwidth
/// and the last few hertz. Without `extendedPrefix`, both prefixes are tried.
std::optional<FoundCell> findCell(const Recording& recording, int fftSize, std::optional<bool> extendedPrefix,
                                  const CancelToken& cancel);

}  // namespace burstlens
