#pragma once

#include "app/geometry/burst_layout.h"
#include "app/geometry/swath_geometry.h"
#include "app/geometry/terrain.h"
#include "gpu/geocode/geocode.h"

namespace burstlens {

/// Ground to radar, solved at the coarse nodes of a map grid.
struct MapSolution {
    HeightModel ground;
    Geocoding radar;
    RasterPtr dem;  ///< The ground's posts as a raster, which a device can cache. Null if they are not a DEM's.

    std::int64_t bytes() const {
        return (std::ssize(ground.field.values) + std::ssize(radar.field.values)) * std::int64_t{sizeof(FieldNode)};
    }
};

/// Where the pixels of a scene of bursts lie on the ground: on the DEM, or else at the heights of the product's
/// geolocation grid. The annotated terrain height would misplace mountains by kilometres.
class SceneGeometry {
public:
    SceneGeometry(const FrameLayout& frame, TerrainPtr terrain);

    /// Names this geometry in the keys of what is cached from it.
    const std::string& key() const { return key_; }

    Size size() const { return size_; }
    /// Of the middle swath.
    PixelSpacing spacing() const { return swaths_[swaths_.size() / 2].burstAt(0).burst.swath().spacing; }
    /// Null without a DEM.
    const TerrainPtr& terrain() const { return terrain_; }

    GeoPoint locate(Position pixel) const;
    GeoPoint toGround(Position pixel, double height) const;

    /// The position of a place on the ground, which may lie outside the scene. None if the orbit does not pass it.
    std::optional<Position> find(GeoPoint place) const;

    /// In longitude and latitude, with longitudes that do not jump at the anti-meridian.
    std::vector<ControlPoint> controlPoints() const;

    /// Points along the edge of a region, at the lowest and the highest height.
    std::vector<GeoPoint> outline(Region region, Range heights) const;
    Range heightRange() const { return terrain_ ? terrain_->range : gridRange_; }

    /// Solves a whole map. Between nodes 500 m apart, interpolation misses the slant range by about 3 cm.
    MapSolution solve(const MapSheet& sheet, double nodeMetres = 500) const;

private:
    struct BurstCentre {
        GeoPoint ground;
        std::size_t swath;
        std::size_t burst;
    };

    const SwathGeometry& swathAt(double sample) const;

    /// NaN for ground that the orbit does not pass.
    Position toEven(GeoPoint ground) const;

    /// The geolocation grid's heights, for a map whose pixels have the even positions of `radar`.
    HeightModel gridHeightModel(const PositionField& radar, Size map, Range heights) const;

    std::string key_ = uniqueKey();
    Size size_;
    TerrainPtr terrain_;
    std::vector<SwathGeometry> swaths_;
    std::vector<BurstCentre> centres_;
    Range gridRange_{1e9F, -1e9F};
};

Grid makeRadarGrid(const FrameLayout& frame, const TerrainPtr& terrain);

}  // namespace burstlens
