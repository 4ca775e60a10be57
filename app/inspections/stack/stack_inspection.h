#pragma once

#include "app/inspections/inspection.h"

namespace burstlens::inspections {

/// Many dates together: their pairs' coherence, their shifts, the bad ones, and the history of a place.
const Inspection& stackInspection();

}  // namespace burstlens::inspections
