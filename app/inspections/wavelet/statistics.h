#pragma once

#include "app/engine/strips.h"
#include "app/inspections/wavelet/decomposition.h"
#include "app/inspections/wavelet/findings.h"
#include "gpu/image/image.h"

namespace burstlens::inspections {

/// Of some planes' coefficients in one band, without those that lie in holes.
Moments bandMoments(const Decomposition& decomposition, const std::vector<std::size_t>& planes, std::size_t band,
                    Context& context);

/// The scale on which a band is shown: LL from end to end, and a detail band to three times its RMS on both sides of 0.
Range bandRange(const Decomposition& decomposition, std::size_t band, Context& context);

struct BandStatistics {
    const Decomposition& edited;
    const Decomposition& unedited;
    Range range;  ///< Of the picture.
    std::optional<std::size_t> plotted;

    /// What `measure` will need of most pictures, for a pass that is made anyway.
    std::vector<HistogramRequest> likelyHistograms() const;
    /// Fills in each band's energy, entropy and share of zeros, the bits per pixel, and the histogram of the plotted
    /// band.
    void measure(WaveletFindings& findings, Context& context) const;
};

}  // namespace burstlens::inspections
