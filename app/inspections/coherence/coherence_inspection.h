#pragma once

#include "app/inspections/coherence/findings.h"
#include "app/inspections/coherence/settings.h"
#include "app/inspections/inspection.h"

namespace burstlens::inspections {

/// Besides its layers, a chain can take "complex" from it: the complex coherence.
const Inspection& coherenceInspection();

}  // namespace burstlens::inspections
