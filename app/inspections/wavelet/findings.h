#pragma once

#include <optional>

#include "app/inspections/result.h"
#include "app/inspections/wavelet/settings.h"

namespace burstlens::inspections {

struct BandFindings {
    WaveletBand band;
    double energy = 0;
    /// These three are unknown for a band without coefficients.
    std::optional<double> rms;
    std::optional<double> entropyBits;
    std::optional<double> zeroShare;
};

struct WaveletFindings {
    Size size;
    std::size_t channels = 0;
    WaveletFilter filter = WaveletFilter::Lossy97;
    int levels = 0;
    float peak = 0;  ///< From black to white.

    /// The errors are unknown if no pixel has data. The round trip is without edits.
    std::optional<double> largestRoundTripError;
    std::optional<double> largestError;
    std::optional<double> psnrDb;  ///< None if it is lossless too.
    bool isLossless = false;

    std::vector<BandFindings> bands;
    std::optional<double> zeroShare;  ///< Of all coefficients.
    bool isOfWrappedPhase = false;
    std::size_t shownBand = 0;
    Curve histogram;  ///< Of the shown band, before its edits.
};

io::Json toJson(const WaveletFindings& findings);
Summary summarise(const WaveletFindings& findings);

}  // namespace burstlens::inspections
