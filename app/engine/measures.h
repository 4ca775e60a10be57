#pragma once

#include "app/engine/raster.h"
#include "app/engine/strips.h"
#include "gpu/image/image.h"

/// Numbers from a Float32 raster.
namespace burstlens {

/// It is remembered.
Moments momentsOf(const RasterPtr& raster, Context& context);
/// The least and the most of those moments. None without a value.
std::optional<Range> extremesOf(const RasterPtr& raster, Context& context);
/// Lets `momentsOf` for these rasters and `histogramOf` for these requests share one pass, which it makes now.
void measureTogether(std::vector<RasterPtr> rasters, const std::vector<HistogramRequest>& histograms, Context& context);
/// Of all together, in one pass. Each one's is remembered.
Moments momentsOf(const std::vector<RasterPtr>& rasters, Context& context);

/// The nearest pixels along the part of a line that lies in the image, about a pixel apart. NaN is no-data.
struct LineProfile {
    std::vector<double> distances;  ///< From the line's start, wherever that lies.
    std::vector<double> values;
    bool isCut = false;  ///< Some of the line lies outside the image.
};

LineProfile profileOf(const RasterPtr& raster, Point from, Point to, Context& context);

}  // namespace burstlens
