#pragma once

#include "app/geometry/burst_layout.h"
#include "app/geometry/terrain.h"
#include "gpu/geocode/geocode.h"

namespace burstlens {

/// A north-up grid of latitude and longitude on WGS 84. Across the anti-meridian, longitudes run on past 180°.
struct LatLonGrid {
    Size size;
    double north = 0;  ///< Of the outer edge.
    double west = 0;
    double latitudeStep = 0;  ///< Positive, southwards.
    double longitudeStep = 0;

    GeoPoint at(Position pixel, double height) const {
        return {north - (pixel.line + 0.5) * latitudeStep, west + (pixel.sample + 0.5) * longitudeStep, height};
    }
    /// The longer side of the pixel in the grid's middle.
    double pixelMetres() const;
    /// The same grid, as a raster carries it.
    Grid asGrid() const {
        return {.kind = MapGrid{.transform = {west, longitudeStep, 0, north, 0, -latitudeStep}, .crs = "EPSG:4326"}};
    }
};

/// Ground to radar, solved at the coarse nodes of a map grid.
struct MapSolution {
    HeightModel ground;
    Geocoding radar;

    std::int64_t bytes() const {
        return (std::ssize(ground.field.values) + std::ssize(radar.field.values)) * std::int64_t{sizeof(FieldNode)};
    }
};

/// Where the pixels of a scene of bursts lie on the ground: on the DEM, or else at the heights of the product's
/// geolocation grid. The annotated terrain height would misplace mountains by kilometres.
class SceneGeometry {
public:
    SceneGeometry(BurstLayout layout, TerrainPtr terrain);

    /// Names this geometry in the keys of what is cached from it.
    const std::string& key() const { return key_; }
    Size size() const { return layout_.size; }
    PixelSpacing spacing() const { return layout_.bursts[0].burst.swath().spacing; }

    GeoPoint locate(Position pixel) const;
    /// In longitude and latitude, with longitudes that do not jump at the anti-meridian.
    std::vector<ControlPoint> controlPoints() const;
    /// Points along the scene's edge, at the lowest and the highest height.
    std::vector<GeoPoint> outline(Range heights) const;
    Range heightRange() const { return terrain_ ? terrain_->range : gridRange_; }

    /// Covers the scene with pixels that are `metres` square at its centre.
    LatLonGrid mapGrid(double metres) const;
    /// Solves the whole grid, at nodes about 500 m apart.
    MapSolution solve(const LatLonGrid& grid) const;

private:
    struct GridRow {
        double line;     ///< Counted evenly in time from the scene's first.
        Profile height;  ///< Over the scene's samples.
    };

    const PlacedBurst& burstAt(double sceneLine) const;
    /// Lines counted evenly in time. They differ from the scene's by the rounding of each burst's place.
    double evenLine(const PlacedBurst& placed, double ownLine) const;
    double gridHeight(Position even) const;
    GeoPoint toGround(Position pixel, double height) const;
    /// NaN for ground that the orbit does not pass.
    Position toEven(GeoPoint ground) const;
    /// The geolocation grid's heights, for a map whose pixels have the even positions of `radar`.
    HeightModel gridHeightModel(const PositionField& radar, Size map, Range heights) const;

    std::string key_ = uniqueKey();
    BurstLayout layout_;
    TerrainPtr terrain_;
    std::vector<double> seams_;
    std::vector<double> roundings_;
    std::vector<GeoPoint> burstCentres_;
    std::vector<GridRow> rows_;
    Range gridRange_;
    double centreLongitude_ = 0;
};

}  // namespace burstlens
