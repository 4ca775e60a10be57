#pragma once

#include "app/inspections/result.h"
#include "app/inspections/wavelet/decomposition.h"
#include "gpu/image/image.h"

namespace burstlens {

/// Of some planes' coefficients in one band, without those that lie in holes.
Moments bandMoments(const Decomposition& decomposition, const std::vector<std::size_t>& planes, std::size_t band,
                    Context& context);

/// The scale on which a band is shown: LL from end to end, and a detail band to three times its RMS on both sides of 0.
Range bandRange(const Decomposition& decomposition, std::size_t band, Context& context);

/// Each band's energy, entropy and share of zeros, as the summary's `bands` and as the table. Entropy is that of the
/// coefficients in whole multiples of `step`. The curve "histogram" is of one band before its edits, from the same
/// pass.
void addBandStatistics(const Decomposition& decomposition, float step, const Decomposition& unedited,
                       std::size_t plotted, Result& result, Context& context);

}  // namespace burstlens
