#pragma once

#include "app/radio/mib.h"

namespace burstlens::radio {

/// The search looks at this many subframes from the start, and this far on both sides of 0 Hz.
inline constexpr int searchedSubframes = 40;
inline constexpr double searchedHz = 50000;

struct FoundCell {
    LteCell cell;  ///< Its blocks are those that fit the FFT size.
    /// The first prefix sample of a subframe 0, within a frame's length of the start.
    std::int64_t frameStart = 0;
    double frequency = 0;  ///< Of the carrier in the recording, in subcarriers.
    /// With the number of the frame at `frameStart`. Without it, the cell's ports and blocks are guesses.
    std::optional<Mib> mib;
};

/// The strongest FDD cell, from its synchronisation signals. Its reference signals then give the last few hertz, and
/// its MIB the ports and the bandwidth. Without `extendedPrefix`, both prefixes are tried.
std::optional<FoundCell> findCell(const Recording& recording, int fftSize, std::optional<bool> extendedPrefix,
                                  const CancelToken& cancel);

}  // namespace burstlens::radio
