#pragma once

#include "app/inspections/ofdm/settings.h"
#include "app/model/stretch.h"

namespace burstlens::inspections {

/// The stretch that holds the settings' span of time, cut to it, or else their capture, or else their offset. Without
/// any, it is the first that lasts a frame, or else the longest. Throws InvalidArgument if the recording has no such
/// time or capture.
Stretch chooseStretch(const Recording& recording, const TuningSettings& settings);

}  // namespace burstlens::inspections
