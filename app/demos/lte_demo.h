#pragma once

#include "app/inspections/parameters.h"
#include "app/model/recording.h"

namespace burstlens {

Parameters lteDemoParameters();

/// Twenty subframes of an LTE downlink with its MIB and random data, through a channel with an echo, noise and a
/// frequency offset.
Recording lteDemo(const Parameters& parameters);

}  // namespace burstlens
