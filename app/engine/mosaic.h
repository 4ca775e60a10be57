#pragma once

#include "app/engine/raster.h"

namespace burstlens {

/// Some lines of a raster, laid into a mosaic.
struct MosaicPiece {
    RasterPtr raster;
    Region region;  ///< In the piece's own raster.
    int line = 0;   ///< Where the region's first pixel lies in the mosaic.
    int sample = 0;

    Region place() const { return {line, sample, region.lines, region.samples}; }
};

/// Pieces that do not overlap, with no-data between them. There is at least one, and what lies beyond `size` is cut
/// off. If their complex types differ, the mosaic is CFloat32. A region within one piece is read without a copy.
RasterPtr makeMosaic(Size size, std::vector<MosaicPiece> pieces);

RasterPtr crop(const RasterPtr& raster, Region region);

}  // namespace burstlens
