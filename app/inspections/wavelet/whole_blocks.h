#pragma once

#include "app/engine/raster.h"

namespace burstlens::inspections {

/// The same pixels, computed in blocks of whole lines however thin the strips that ask for them. It is for a costly
/// stage that reads a tall margin. If the cache is too small to keep the blocks of `together` such rasters that are
/// read side by side, the last ones are kept in a temporary file.
RasterPtr inWholeBlocks(RasterPtr stage, int together);

}  // namespace burstlens::inspections
