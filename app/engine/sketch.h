#pragma once

#include "app/engine/raster.h"

namespace burstlens {

/// The same pixels, with a sketch of them.
RasterPtr withSketch(const RasterPtr& raster, Sketch sketch);

/// A Float32 raster's own sketch, or else its means over square blocks. The factor is a power of two.
RasterPtr sketched(const RasterPtr& raster, int factor);

}  // namespace burstlens
