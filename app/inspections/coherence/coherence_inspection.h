#pragma once

#include "app/inspections/inspection.h"

namespace burstlens {

/// Its result has the curve "histogram" (shares by coherence), and the marks "noise" and "kept".
const Inspection& coherenceInspection();

}  // namespace burstlens
