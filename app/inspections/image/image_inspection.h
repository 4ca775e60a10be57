#pragma once

#include "app/inspections/inspection.h"

namespace burstlens::inspections {

/// A raster as it is, with its statistics.
const Inspection& imageInspection();

}  // namespace burstlens::inspections
