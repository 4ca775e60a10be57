#pragma once

#include "app/inspections/ofdm/tuning.h"
#include "app/inspections/result.h"

namespace burstlens::inspections {

/// The resource blocks that have one modulation, each counted once for each subframe.
struct ModulationShare {
    Modulation modulation = Modulation::Qpsk;
    std::size_t blocks = 0;
    std::size_t points = 0;
    double evm = 0;
};

/// The points of one modulation. Where the blocks have several, it is the most used.
struct Constellation {
    std::size_t points = 0;
    bool isBroadcast = false;
    bool isEqualised = false;
    /// These are unknown without a point.
    std::optional<Modulation> modulation;
    std::optional<double> evm;
    Curve plotted;  ///< Q over I, of a few thousand points.
    Curve ideal;
    std::vector<ModulationShare> shares;  ///< Of the data's blocks, the most used first.
    std::size_t emptyBlocks = 0;
};

/// What the channel does to each of a cell's subcarriers.
struct ChannelResponse {
    struct Port {
        std::vector<double> gainDb;  ///< Over the mean of all ports.
        std::vector<double> phaseRad;
    };

    std::vector<double> offsetHz;  ///< From the carrier.
    std::vector<Port> ports;
};

struct OfdmFindings {
    Tuning tuning;
    Constellation constellation;
    std::optional<double> broadcastEvm;
    ChannelResponse channel;
    Curve spectrum;                       ///< In dB, over MHz.
    Curve waveform;                       ///< The magnitude of a few symbols, over the file's samples.
    Curve prefixes;                       ///< The start and the end of each of those symbols' prefix.
    int firstSymbol = 0;                  ///< Of those.
    std::optional<std::int64_t> clipped;  ///< Values that an export would saturate. It comes with the details.
    std::int64_t clippedInFile = 0;       ///< Those that an export with this tuning has saturated.
};

/// The cell and its MIB, field by field. It needs a cell.
std::vector<Fact> describeMib(const Tuning& tuning);

io::Json toJson(const OfdmFindings& findings);
Summary summarise(const OfdmFindings& findings);

}  // namespace burstlens::inspections
