#pragma once

#include <array>

#include "app/engine/raster.h"

namespace burstlens {

/// @file
/// Values on a circle, such as a wrapped phase, in the forms that can be averaged. `period` is one turn in their unit.

/// The cosine and the sine.
std::array<RasterPtr, 2> partsOnCircle(const RasterPtr& values, float period);
/// The same as the two parts of CFloat32.
RasterPtr phasorsOnCircle(const RasterPtr& values, float period);
/// The way back from the parts, within half a period of 0.
RasterPtr valuesOnCircle(const std::array<RasterPtr, 2>& parts, float period);

}  // namespace burstlens
