#pragma once

#include "app/radio/lte_signals.h"

/// Which square QAM some points were sent in. A modulation is named by the points along its side: 2, 4 or 8.
namespace burstlens::radio {

/// The modulation under which the points are likeliest, in Gaussian noise of any power. Unlike the distance to the
/// nearest point, that tells the modulations apart where their clouds overlap.
int likeliestQamSide(std::span<const Iq> points);

/// Each resource block of a subframe may have a modulation of its own. This gives one for each list of points.
std::vector<int> classifyBlocks(const std::vector<std::vector<Iq>>& blocks);

/// Whether points with this EVM form clouds that stand apart. Otherwise the EVM reads low.
bool cloudsStandApart(double evm, int side);

}  // namespace burstlens::radio
