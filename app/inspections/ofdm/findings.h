#pragma once

#include "app/inspections/ofdm/tuning.h"
#include "app/inspections/result.h"

namespace burstlens::inspections {

struct Constellation {
    std::size_t points = 0;
    bool isBroadcast = false;
    bool isEqualised = false;
    /// These are unknown without a point.
    std::optional<Modulation> modulation;
    std::optional<double> evm;
    Curve plotted;  ///< Q over I, of a few thousand points.
    Curve ideal;
};

struct OfdmFindings {
    Tuning tuning;
    Constellation constellation;
    std::optional<double> broadcastEvm;
    Curve spectrum;                       ///< In dB, over MHz.
    Curve waveform;                       ///< The magnitude of a few symbols, over the file's samples.
    Curve prefixes;                       ///< The start and the end of each of those symbols' prefix.
    int firstSymbol = 0;                  ///< Of those.
    std::optional<std::int64_t> clipped;  ///< Values that an export would saturate. It comes with the details.
};

io::Json toJson(const OfdmFindings& findings);
Summary summarise(const OfdmFindings& findings);

}  // namespace burstlens::inspections
