#pragma once

#include "app/inspections/inspection.h"
#include "app/inspections/keypoints/findings.h"

namespace burstlens {

const Inspection& keypointsInspection();

}  // namespace burstlens
