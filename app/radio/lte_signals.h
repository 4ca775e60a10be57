#pragma once

#include "app/model/recording.h"

/// The fixed signals of an LTE FDD downlink (3GPP TS 36.211). Subcarriers count from the middle of the band, from
/// −6·blocks to 6·blocks − 1, and skip the unused one at 0 Hz.
namespace burstlens::radio {

/// The synchronisation signals lie on subcarriers −31 to 30, in the last two symbols of slots 0 and 10.
inline constexpr int syncCarriers = 62;
inline constexpr int subframesPerFrame = 10;

/// The bandwidths that a cell may have, in resource blocks.
inline constexpr std::array lteBandwidths{6, 15, 25, 50, 75, 100};

using SyncSequence = std::array<Iq, syncCarriers>;

/// The Gold sequence of section 7.2, as ±1.
std::vector<float> goldSequence(std::uint32_t seed, int count);

/// Section 6.11.1. `sector` is N_ID(2).
SyncSequence primarySync(int sector);
/// Section 6.11.2, for subframe 0 or 5.
SyncSequence secondarySync(int cellId, bool secondHalf);

/// A subcarrier's distance from 0 Hz in subcarriers, and its bin.
constexpr int toneOf(int subcarrier) { return subcarrier < 0 ? subcarrier : subcarrier + 1; }
constexpr int binOf(int subcarrier, int fftSize) { return (toneOf(subcarrier) + fftSize) % fftSize; }

enum class ElementRole { Data, Broadcast, Sync, Reference };

struct Pilot {
    int subcarrier;
    Iq value;
};

/// Subframes count within the frame, and symbols within the subframe.
struct LteCell {
    int id = 0;
    OfdmFormat format;
    int ports = 1;
    int blocks = 6;  ///< Resource blocks of 12 subcarriers.

    /// One port's reference signals in a symbol, rising (6.10.1). Most symbols have none.
    std::vector<Pilot> pilots(int port, int subframe, int symbol) const;
    /// What is kept empty around the signals counts as them. Control channels count as data.
    ElementRole roleOf(int subframe, int symbol, int subcarrier) const;
    /// The two ports that send the nth Alamouti pair of a channel (6.3.4.3).
    std::array<int, 2> portsOfPair(int pair) const {
        return ports == 4 ? std::array{pair % 2, pair % 2 + 2} : std::array{0, 1};
    }
};

/// LTE's bandwidths in resource blocks, as far as they fit.
std::vector<int> bandwidthsOf(int fftSize);

/// Square QAM of unit mean power. `side` is 2 for QPSK, 4 for 16-QAM and 8 for 64-QAM.
Iq qamPoint(int side, int column, int row);
Iq nearestQamPoint(int side, Iq z);

}  // namespace burstlens::radio
