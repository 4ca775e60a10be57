#pragma once

#include "app/inspections/inspection.h"

namespace burstlens::inspections {

/// Where the ground lies in one image against the other, for a pair without orbits.
const Inspection& offsetsInspection();

}  // namespace burstlens::inspections
