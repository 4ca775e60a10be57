#pragma once

#include "app/inspections/ofdm/settings.h"
#include "app/model/recording.h"

namespace burstlens::inspections {

/// Samples that follow each other without a retune or a gap: one capture, or several that join.
struct Stretch {
    std::int64_t first = 0;
    std::int64_t end = 0;
    int firstCapture = 1;  ///< Captures are numbered from 1.
    int lastCapture = 1;
    std::optional<double> centreHz;
};

/// The stretch that holds the settings' capture, or else their offset. Without either, it is the first that lasts a
/// frame, or else the longest. Throws InvalidArgument if the recording has no such capture.
Stretch chooseStretch(const Recording& recording, const TuningSettings& settings);

}  // namespace burstlens::inspections
