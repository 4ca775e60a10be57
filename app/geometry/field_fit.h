#pragma once

#include <functional>

#include "gpu/tops/tops.h"

namespace burstlens {

/// Gives the exact positions of some pixels at one height.
using ExactPositions = std::function<std::vector<Position>(const std::vector<Position>& pixels, double height)>;

/// Solves `exact` at nodes `step` apart that cover `size`, one row of nodes at a time and on several threads. With a
/// range of heights, each node gets the parabola through its positions at the two ends and the middle.
PositionField fitField(Size size, Size step, Range heights, const ExactPositions& exact);

}  // namespace burstlens
