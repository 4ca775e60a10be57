#pragma once

#include "app/model/recording.h"

namespace burstlens::radio {

/// One band of a recording that has a rate: moved from `offsetHz` to 0 Hz, filtered, and at a rate that just holds it.
/// The samples are floats with a full scale of 1, which are made where they are read.
Recording narrowed(const Recording& recording, double offsetHz, double widthHz);

}  // namespace burstlens::radio
