#pragma once

#include "app/engine/context.h"
#include "app/engine/grid.h"
#include "app/geometry/scene_geometry.h"
#include "gpu/display/display.h"

namespace burstlens::insar {

/// The pixels of a raster under those of a map. All the bands of a map share its solution and its heights.
struct MapPlacement {
    Size size;  ///< Of the map.
    std::string key;
    std::function<MapSolution(Context&)> solve;

    /// A raster of that size and grid under a whole sheet.
    static MapPlacement onSheet(const Grid& grid, Size raster, const MapSheet& sheet, double nodeMetres);

    /// The same raster under a screen that shows a part of this map. It needs no orbit, and takes about a millisecond.
    MapPlacement onScreen(Viewport viewport, Size screen) const;

    /// The same map over blocks of the raster's pixels.
    MapPlacement overBlocks(Size looks) const;

    std::shared_ptr<const MapSolution> solution(Context& context) const {
        return context.remember(key, [&] { return solve(context); });
    }
};

}  // namespace burstlens::insar
