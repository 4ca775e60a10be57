#pragma once

#include "app/inspections/result.h"
#include "app/model/recording.h"

namespace burstlens {

/// Lists a recording's captures in a result's summary, and if there are several, the first of them in its facts.
void addCaptures(const Recording& recording, Result& result);

}  // namespace burstlens
