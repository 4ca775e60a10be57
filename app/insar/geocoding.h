#pragma once

#include "app/engine/sliding_window.h"
#include "app/geometry/scene_geometry.h"

namespace burstlens::insar {

/// A raster of the scene as a Float32 map. Each map pixel averages the quantity of the radar pixels under it, within
/// one burst, or takes the nearest where it is smaller than they are.
RasterPtr geocoded(const RasterPtr& radar, Quantity quantity, const std::shared_ptr<const SceneGeometry>& geometry,
                   const LatLonGrid& grid);

struct RadarBand {
    RasterPtr raster;
    Quantity quantity = Quantity::Value;
    /// Optional. Lets the pass serve another purpose too, such as statistics, while a strip is still cached.
    StripListener onStrip;
};

/// Maps for one pass over all their pixels, such as an export.
///
/// A map's lines cut the bursts at an angle, and on an ascending pass they run against them. A pass from top to bottom
/// would compute each burst many times, and read a zip backwards. This pass follows the radar's lines instead.
struct GeocodingPass {
    /// One for each band, with the pixels of `geocoded`. They hold the radar lines last read, so they are for one
    /// thread.
    std::vector<RasterPtr> maps;
    /// Reading every map at each of these in turn reads the bands once, in order. The rest of the maps is no-data.
    std::vector<Region> blocks;
};

GeocodingPass planGeocodingPass(const std::vector<RadarBand>& bands,
                                const std::shared_ptr<const SceneGeometry>& geometry, const LatLonGrid& grid,
                                Context& context);

}  // namespace burstlens::insar
