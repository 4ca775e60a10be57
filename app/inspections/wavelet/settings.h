#pragma once

#include "app/inspections/parameters.h"
#include "app/inspections/wavelet/band_values.h"
#include "gpu/wavelet/levels.h"

namespace burstlens::inspections {

inline constexpr int defaultWaveletLevels = 3;

struct WaveletSettings {
    Chain source;
    WaveletFilter filter = WaveletFilter::Lossy97;
    int levels = defaultWaveletLevels;
    BandValues thresholds;
    bool isSoft = false;  ///< Coefficients above the threshold move towards 0 by as much.
    BandValues gains;
    bool isInverse = false;  ///< The input is a mosaic of coefficients.
    bool writesReconstruction = false;
    std::string band;       ///< The one that is shown alone, such as HL1.
    bool denoises = false;  ///< The noise gives the thresholds, and those above and the gains are ignored.
    double strength = 1;    ///< Multiplies those thresholds.
    std::string clean;      ///< The file that the reconstruction is scored against.
    double step = 0;        ///< Of the quantiser, or 0 for none.

    /// A mosaic names its own filter and levels, and a flag must not contradict it.
    bool filterIsGiven = false;
    bool levelsAreGiven = false;
    /// A flag must name bands that there are, while the window keeps values for those that a slider has taken away.
    bool thresholdsAreGiven = false;
    bool gainsAreGiven = false;

    /// A mosaic cannot be denoised, since the shifted copies need the picture.
    bool isDenoising() const { return denoises && !isInverse; }
};

Parameters waveletParameters();
std::string nameOf(WaveletFilter filter);

}  // namespace burstlens::inspections
