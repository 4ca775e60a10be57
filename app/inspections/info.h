#pragma once

#include "app/inspections/result.h"
#include "app/inspections/scene/scene.h"

namespace burstlens {

/// What some datasets hold, and what they make as a pair. It needs no samples: of Sentinel-1 products, only the
/// annotation.
Result describeDatasets(const std::vector<Dataset>& datasets, const Selection& selection);

}  // namespace burstlens
