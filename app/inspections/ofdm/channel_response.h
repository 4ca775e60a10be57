#pragma once

#include "app/inspections/ofdm/constellation.h"

namespace burstlens::inspections {

/// From the reference signals of the first shown subframe in which the cell sends. It is empty without a cell.
ChannelResponse measureChannel(const Tuning& tuning, SubframeSpan shown, Context& context);

}  // namespace burstlens::inspections
