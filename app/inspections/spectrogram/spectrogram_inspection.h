#pragma once

#include "app/inspections/inspection.h"

namespace burstlens::inspections {

const Inspection& spectrogramInspection();

}  // namespace burstlens::inspections
