#pragma once

#include "app/engine/raster.h"
#include "app/engine/strips.h"
#include "gpu/image/image.h"

/// Numbers from a Float32 raster.
namespace burstlens {

/// It is remembered.
Moments momentsOf(const RasterPtr& raster, Context& context);
/// Lets `momentsOf` for these rasters and `histogramOf` for these requests share one pass, which it makes now.
void measureTogether(std::vector<RasterPtr> rasters, const std::vector<HistogramRequest>& histograms, Context& context);
/// Of all together, in one pass. Each one's is remembered.
Moments momentsOf(const std::vector<RasterPtr>& rasters, Context& context);

/// The nearest pixels along a line, with both its ends, about a pixel apart. NaN is no-data, or outside.
struct LineProfile {
    std::vector<double> distances;
    std::vector<double> values;
};

LineProfile profileOf(const RasterPtr& raster, Point from, Point to, Context& context);

}  // namespace burstlens
