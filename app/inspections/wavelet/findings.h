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

/// PSNRs against a clean picture. They are infinite for an equal picture, and unknown if no pixel has data in both.
struct CleanScore {
    std::optional<double> psnrDb;       ///< Of the reconstruction.
    std::optional<double> inputPsnrDb;  ///< Of the picture as it came.
    float peak = 0;                     ///< From the clean picture's black to its white.
};

/// What one step or threshold costs and gives. Its PSNRs are as in CleanScore.
struct RatePoint {
    double setting = 0;
    double bitsPerPixel = 0;
    std::optional<double> psnrDb;
    std::optional<double> psnrCleanDb;
};

/// PSNR against rate, from the highest rate down.
struct RateCurves {
    std::vector<RatePoint> byStep;
    std::vector<RatePoint> byThreshold;  ///< With one threshold for all detail bands. Empty while denoising.
    bool isSampled = false;              ///< They are measured on some tiles of a large picture.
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
    std::optional<double> zeroShare;       ///< Of all coefficients.
    std::optional<double> bitsPerPixel;    ///< The bands' entropies, times their numbers of coefficients.
    std::optional<RateCurves> rateCurves;  ///< They come with the details.

    std::vector<std::optional<double>> noiseSigmas;  ///< For each colour channel of the picture as it came.
    std::optional<double> noiseSigma;                ///< Their root mean square.
    bool isDenoised = false;
    std::optional<CleanScore> clean;

    bool isOfWrappedPhase = false;
    std::size_t shownBand = 0;
    Curve histogram;  ///< Of the shown band, before its edits.
};

io::Json toJson(const WaveletFindings& findings);
Summary summarise(const WaveletFindings& findings);

}  // namespace burstlens::inspections
