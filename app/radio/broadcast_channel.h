#pragma once

#include "app/radio/cell_search.h"

namespace burstlens::radio {

/// Receives a cell's master information block from the recording's first frames. Every count of ports is tried, and
/// frames are combined where one alone does not decode. The frame number is that of the frame at `found.frameStart`.
std::optional<Mib> receiveMib(const Recording& recording, const FoundCell& found, const CancelToken& cancel);

}  // namespace burstlens::radio
