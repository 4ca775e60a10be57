#pragma once

#include "app/radio/lte_signals.h"

/// The master information block, and its coding for the broadcast channel (3GPP TS 36.212, 5.3.1, and 36.211, 6.6).
namespace burstlens::radio {

/// One block is spread over this many frames.
inline constexpr int framesPerMib = 4;
/// Frame numbers wrap at this count.
inline constexpr int frameNumbers = 1024;

struct Mib {
    int ports = 1;
    int blocks = 6;  ///< The cell's bandwidth, which may be wider than a recording.
    int frameNumber = 0;
    bool extendedPhich = false;  ///< The PHICH's duration.
    int phichResource = 0;       ///< 0 to 3, for an Ng of 1/6, 1/2, 1 and 2.
};

/// The QPSK symbols that the broadcast channel carries in the frame `mib.frameNumber`, before precoding.
std::vector<Iq> encodeMib(const Mib& mib, int cellId, OfdmFormat format);

/// Decodes the broadcast symbols of consecutive frames, each symbol weighted by its channel's power. The first frame is
/// taken to be number `firstQuarter` of the block's four, and the result has its frame number. There is a result only
/// if the CRC holds under the mask for `cell.ports`.
std::optional<Mib> decodeMib(std::span<const std::vector<Iq>> frames, int firstQuarter, const LteCell& cell);

}  // namespace burstlens::radio
