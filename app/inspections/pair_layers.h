/// @file
/// The fields and layers of a pair that several inspections show.
#pragma once

#include "app/engine/context.h"
#include "app/engine/layer.h"
#include "app/insar/effective_looks.h"
#include "app/insar/stack.h"
#include "app/inspections/coherence/settings.h"
#include "app/inspections/result.h"
#include "gpu/display/histogram.h"

namespace burstlens::inspections {

enum class CoherencePart { Magnitude, Complex };

/// Estimates the coherence burst by burst, and joins the bursts.
Field coherenceMosaic(const insar::Interferogram& pair, const CoherenceEstimator& estimator, CoherencePart part);

/// Measures it in the middle of a burst. The impulse response hardly changes over a scene.
insar::SpeckleCorrelation measureSpeckle(const insar::Interferogram& pair, Context& context);

/// None for less than about half a pixel, which already costs a third of the coherence.
std::optional<Position> findMisregistration(const insar::Interferogram& pair, Context& context);

/// Shares by coherence, for a plot.
Curve coherenceShares(const Histogram& histogram);

Layer coherenceLayer(std::string id, std::string title, const Field& coherence);
Layer phaseLayer(std::string id, std::string title, const Field& complex);
/// These two are of unwrapped values: radians, and centimetres towards the satellite.
Layer unwrappedLayer(const Field& phase);
Layer motionLayer(const Field& centimetres);
Layer amplitudeLayer(std::string id, std::string title, const Field& complex);

}  // namespace burstlens::inspections
