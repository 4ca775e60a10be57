/// @file
/// The fields and layers of a pair that several inspections show.
#pragma once

#include "app/engine/layer.h"
#include "app/insar/stack.h"
#include "app/inspections/coherence/settings.h"

namespace burstlens::inspections {

enum class CoherencePart { Magnitude, Complex };

/// Estimates the coherence burst by burst, with the secondary shifted by `shiftLines`, and joins the bursts.
Field coherenceMosaic(const insar::Interferogram& pair, double shiftLines, const CoherenceEstimator& estimator,
                      CoherencePart part);

Layer coherenceLayer(std::string id, std::string title, const Field& coherence);
Layer phaseLayer(std::string id, std::string title, const Field& complex);
Layer amplitudeLayer(std::string id, std::string title, const Field& complex);

}  // namespace burstlens::inspections
