#pragma once

#include "app/inspections/blur/findings.h"
#include "app/inspections/blur/settings.h"
#include "app/inspections/inspection.h"

namespace burstlens::inspections {

const Inspection& blurInspection();

}  // namespace burstlens::inspections
