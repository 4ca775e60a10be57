#pragma once

#include "app/inspections/inspection.h"
#include "app/inspections/keypoints/findings.h"

namespace burstlens::inspections {

const Inspection& keypointsInspection();

}  // namespace burstlens::inspections
