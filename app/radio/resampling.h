#pragma once

#include "app/model/recording.h"

namespace burstlens::radio {

/// The recording at another rate, as floats that are made where they are read. Sample 0 stays at the same instant, and
/// a sample's bits do not depend on the piece that it is asked for in. The recording must have a rate.
///
/// The ratio of the rates is taken as a fraction. That is exact for the rates that receivers offer, and otherwise
/// within a few parts per million; the result's `rateHz` is the rate that it really has.
Recording resampled(const Recording& recording, double rateHz);

}  // namespace burstlens::radio
