#pragma once

#include "app/engine/layer.h"
#include "app/inspections/ofdm/constellation.h"

namespace burstlens::inspections {

/// Makes a layer of the shown grid count in LTE's own terms: its rulers, its readout and its fixed signals.
void labelGrid(Layer& layer, const Tuning& tuning, SubframeSpan shown, bool marksBroadcast);

}  // namespace burstlens::inspections
