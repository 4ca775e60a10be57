#pragma once

#include "app/engine/layer.h"
#include "app/engine/sliding_window.h"
#include "app/geometry/scene_geometry.h"

namespace burstlens::insar {

/// @file
/// Fields that lie on the ground, as Float32 maps. Each map pixel averages the quantity of the field's pixels under it,
/// within one burst, or takes the nearest where it is smaller than they are.

/// A layer as a screen shows it on a sheet: its channels have the screen's pixels. The viewport is in the sheet's. A
/// large view is taken from blocks of the layer that are smaller than a screen pixel, which panning finds in the cache.
Layer geocodedForScreen(const Layer& layer, const MapSheet& sheet, Viewport viewport, Size screen);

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
    /// One for each band. They hold the radar lines last read, so they are for one
    /// thread.
    std::vector<RasterPtr> maps;
    /// Reading every map at each of these in turn reads the bands once, in order. The rest of the maps is no-data.
    std::vector<Region> blocks;
};

/// The bands all lie on `grid`.
GeocodingPass planGeocodingPass(const std::vector<RadarBand>& bands, const Grid& grid, const MapSheet& sheet,
                                Context& context);

}  // namespace burstlens::insar
