#pragma once

#include "app/inspections/inspection.h"
#include "app/inspections/ofdm/findings.h"

namespace burstlens::inspections {

const Inspection& ofdmInspection();

}  // namespace burstlens::inspections
