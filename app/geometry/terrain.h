#pragma once

#include <functional>

#include "app/engine/grid.h"
#include "app/engine/raster.h"
#include "gpu/tops/tops.h"

namespace burstlens {

/// The part of a DEM under a scene: heights above the ellipsoid, with no gaps, at 2 × 2 posts or more.
struct Terrain {
    Tile posts;        ///< Float32, on the host.
    RasterPtr raster;  ///< The same, for the engine.
    Range range;
    /// Places among the posts, with whole numbers at the posts. Any thread may call it.
    std::function<std::vector<Position>(const std::vector<GeoPoint>&)> placesOf;

    /// Bilinear, and level beyond the edge.
    double heightAt(Position place) const {
        const View<float> heights = posts.as<float>();
        const double y = std::clamp(place.line, 0.0, heights.region.lines - 1.0);
        const double x = std::clamp(place.sample, 0.0, heights.region.samples - 1.0);
        const int row = std::min(static_cast<int>(y), heights.region.lines - 2);
        const int column = std::min(static_cast<int>(x), heights.region.samples - 2);
        const auto across = [&](int line) {
            return heights.at(line, column) + (x - column) * (heights.at(line, column + 1) - heights.at(line, column));
        };
        return across(row) + (y - row) * (across(row + 1) - across(row));
    }
};

using TerrainPtr = std::shared_ptr<const Terrain>;

}  // namespace burstlens
