#pragma once

#include "app/inspections/inspection.h"

namespace burstlens::inspections {

/// A pair's phase in cells of looks, filtered and in centimetres. It takes a finished interferogram too.
const Inspection& interferogramInspection();

}  // namespace burstlens::inspections
