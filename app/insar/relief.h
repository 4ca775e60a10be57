#pragma once

#include "app/engine/grid.h"

namespace burstlens::insar {

/// The DEM under a raster of a radar's grid, lit from the north-west: from −1 in shade to 1 in full light. Null if the
/// grid has no DEM.
RasterPtr shadedRelief(const Grid& grid, Size size);

}  // namespace burstlens::insar
