#pragma once

#include "app/geometry/burst_layout.h"
#include "app/geometry/terrain.h"

namespace burstlens {

/// A north-up grid of latitude and longitude on WGS 84. Across the anti-meridian, longitudes run on past 180°.
struct MapGrid {
    Size size;
    double north = 0;  ///< Of the outer edge.
    double west = 0;
    double latitudeStep = 0;  ///< Positive, southwards.
    double longitudeStep = 0;

    GeoPoint at(Position pixel, double height) const {
        return {north - (pixel.line + 0.5) * latitudeStep, west + (pixel.sample + 0.5) * longitudeStep, height};
    }
};

/// Where the pixels of a scene of bursts lie on the ground: on the DEM, or else at the heights of the product's
/// geolocation grid. The annotated terrain height would misplace mountains by kilometres.
class SceneGeometry {
public:
    SceneGeometry(BurstLayout layout, TerrainPtr terrain);

    GeoPoint locate(Position pixel) const;
    /// In longitude and latitude, with longitudes that do not jump at the anti-meridian.
    std::vector<ControlPoint> controlPoints() const;
    /// Points along the scene's edge, at the lowest and the highest height.
    std::vector<GeoPoint> outline(Range heights) const;
    Range heightRange() const { return terrain_ ? terrain_->range : gridRange_; }

    /// Covers the scene with pixels that are `metres` square at its centre.
    MapGrid mapGrid(double metres) const;
    /// The scene's position for each pixel of a part of the grid, line by line. It may lie outside the scene.
    std::vector<Position> positionsOf(const MapGrid& grid, Region part) const;

private:
    struct GridRow {
        double line;     ///< Counted evenly in time from the scene's first.
        Profile height;  ///< Over the scene's samples.
    };

    const PlacedBurst& burstAt(double sceneLine) const;
    /// Lines counted evenly in time. They differ from the scene's by the rounding of each burst's place.
    double evenLine(const PlacedBurst& placed, double ownLine) const;
    double sceneLineOf(double evenLine) const;
    double gridHeight(Position even) const;
    GeoPoint toGround(Position pixel, double height) const;
    Position toEven(GeoPoint ground, const PlacedBurst& near) const;

    BurstLayout layout_;
    TerrainPtr terrain_;
    std::vector<double> seams_;
    std::vector<double> roundings_;
    std::vector<GridRow> rows_;
    Range gridRange_;
    double centreLongitude_ = 0;
};

}  // namespace burstlens
