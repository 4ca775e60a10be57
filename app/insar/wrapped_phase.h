#pragma once

#include "app/engine/raster.h"

namespace burstlens::insar {

/// @file
/// The operators on a wrapped phase, as stages. An interferogram is CFloat32.

/// From radians, in which 0 and NaN are no-data.
RasterPtr phasorsOf(const RasterPtr& phase);

RasterPtr goldsteinFiltered(const RasterPtr& interferogram, double alpha);

/// 1 at the first pixel of each loop that is a residue, 0 at that of any other, and no-data where there is no loop.
RasterPtr residuesOf(const RasterPtr& interferogram);

}  // namespace burstlens::insar
