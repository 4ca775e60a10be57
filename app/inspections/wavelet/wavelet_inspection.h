#pragma once

#include "app/inspections/inspection.h"
#include "app/inspections/wavelet/findings.h"

namespace burstlens::inspections {

const Inspection& waveletInspection();

}  // namespace burstlens::inspections
