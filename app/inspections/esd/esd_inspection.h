#pragma once

#include "app/inspections/esd/findings.h"
#include "app/inspections/inspection.h"

namespace burstlens::inspections {

const Inspection& esdInspection();

}  // namespace burstlens::inspections
