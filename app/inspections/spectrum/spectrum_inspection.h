#pragma once

#include "app/inspections/inspection.h"
#include "app/inspections/spectrum/findings.h"
#include "app/inspections/spectrum/settings.h"

namespace burstlens::inspections {

const Inspection& spectrumInspection();

}  // namespace burstlens::inspections
