#pragma once

#include "app/inspections/wavelet/decomposition.h"
#include "app/inspections/wavelet/findings.h"
#include "app/inspections/wavelet/scores.h"

namespace burstlens::inspections {

/// What a curve of PSNR against rate is measured on.
struct RateSubject {
    Decomposition bands;  ///< Before any threshold, gain or quantiser.
    Range range;          ///< Of the values that were transformed.
    Reference original;
    std::optional<Reference> clean;
};

/// Quantises the bands with steps that double, and if `withThresholds` is on, thresholds them likewise. Each point is
/// measured on its own reconstruction, and remembered.
RateCurves measureRateCurves(const RateSubject& subject, bool withThresholds, bool isSoft, Context& context);

}  // namespace burstlens::inspections
