#pragma once

#include "app/engine/raster.h"
#include "gpu/image/image.h"

/// The operators of gpu/image on lazy Float32 rasters.
namespace burstlens {

/// Of one to three rasters of one size.
RasterPtr mixed(const std::vector<RasterPtr>& rasters, const Mix& how);
RasterPtr difference(const RasterPtr& minuend, const RasterPtr& subtrahend);
/// Of any number of rasters of one size, and at least one. A pixel is no-data if it is so in any.
RasterPtr weightedSum(std::vector<RasterPtr> rasters, std::vector<float> weights);
/// The values, with no-data in place of 0.
RasterPtr withoutZeros(const RasterPtr& raster);
RasterPtr filled(const RasterPtr& raster, float value);
/// 1 where the raster has data, and else 0.
RasterPtr validityOf(const RasterPtr& raster);

RasterPtr warped(const RasterPtr& raster, const Homography& toRaster, Size size, Interpolation how);
/// Upright, for an EXIF orientation from 1 to 8.
RasterPtr oriented(const RasterPtr& raster, int orientation);

RasterPtr polygonMask(const std::vector<Point>& corners, Size size);

}  // namespace burstlens
