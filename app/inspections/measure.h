#pragma once

#include "app/inspections/inspection.h"

/// What can be done with any layer of any inspection.
namespace burstlens {

/// "measure", a region, and "measure-line".
Parameters measureParameters();

/// The statistics and the curve "histogram" of the region, and the curve "profile" along the line. A colour layer
/// counts as its grey, a phase's mean and deviation are those on the circle, and a mean of decibels is that of the
/// power.
Result measureLayer(const Layer& layer, const Scene& scene, const Parameters& shapes, Context& context);

/// `after` minus `before`, with a phase wrapped. None unless their values lie on one grid.
std::optional<Layer> differenceLayer(const Layer& after, const Layer& before, const Scene& scene);

/// The layer's values as a GeoTIFF.
void exportLayer(const Layer& layer, const Scene& scene, std::vector<Fact> record, const OutputFile& file,
                 Context& context);

}  // namespace burstlens
