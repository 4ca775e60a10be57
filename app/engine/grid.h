#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "app/engine/raster.h"
#include "app/engine/text.h"
#include "gpu/display/quantity.h"
#include "gpu/tops/tops.h"

namespace burstlens {

class SceneGeometry;

/// Degrees on WGS 84, and metres above its ellipsoid.
struct GeoPoint {
    double latitude = 0;
    double longitude = 0;
    double height = 0;
};

/// A ground control point, in GDAL's convention: the first pixel's centre is at (0.5, 0.5).
struct ControlPoint {
    double line = 0;
    double sample = 0;
    double x = 0;
    double y = 0;
    double z = 0;
};

/// The ground size of a pixel in metres.
struct PixelSpacing {
    double line = 1;
    double sample = 1;
};

/// Plain lines and samples, which a file may tie to the ground.
struct PixelGrid {
    std::vector<ControlPoint> controlPoints;
    std::string crs;        ///< Of the control points, as WKT or "EPSG:n".
    std::vector<Fact> rpc;  ///< Rational polynomial coefficients, which exports pass on.
};

/// Azimuth time down and slant range across. The orbit places every pixel.
struct RadarGrid {
    std::shared_ptr<const SceneGeometry> geometry;
    std::string geometryKey;
    std::vector<ControlPoint> controlPoints;  ///< In longitude and latitude, for exports.
    Size looks{1, 1};                         ///< The geometry's pixels in one of these.
    Size skipped;                             ///< The geometry's lines and samples before the first of these.
};

struct MapGrid {
    std::array<double, 6> transform{};  ///< GDAL's geotransform.
    std::string crs;                    ///< As WKT or "EPSG:n". Empty if the file names none.
};

/// Where a raster's pixels lie.
struct Grid {
    std::variant<PixelGrid, RadarGrid, MapGrid> kind;
    std::optional<PixelSpacing> spacing;
    /// Finds a position on the Earth, with whole numbers at pixel centres. Empty if the grid is not on it.
    std::function<std::optional<GeoPoint>(double line, double sample)> locate;
    /// The way back. The position may lie outside the raster, and the place's own height is not used.
    std::function<std::optional<Position>(GeoPoint place)> find;

    /// These are null for another kind of grid.
    const PixelGrid* pixels() const { return std::get_if<PixelGrid>(&kind); }
    const RadarGrid* radar() const { return std::get_if<RadarGrid>(&kind); }
    const MapGrid* map() const { return std::get_if<MapGrid>(&kind); }

    std::vector<ControlPoint> controlPoints() const;
    /// The coordinate system of the geotransform or of the control points.
    std::string crs() const;
    bool isGeoreferenced() const { return map() != nullptr || !controlPoints().empty(); }
    /// The grid whose pixels are blocks of `looks` of these.
    Grid inBlocks(Size looks) const;

    /// The grid whose first pixel is the region's.
    Grid cropped(Region region) const;

    /// Equal for grids that lie alike.
    std::string key() const;
};

/// A map with its extent.
struct MapSheet {
    Size size;
    Grid grid;  ///< A MapGrid that is tied to the Earth.

    double pixelMetres() const { return std::max(grid.spacing.value().line, grid.spacing.value().sample); }
};

/// A real or complex raster, with where it lies and what its values mean.
struct Field {
    RasterPtr raster;
    Grid grid;
    Quantity quantity = Quantity::Value;  ///< What is shown of a sample, and how samples are averaged.
    std::string unit;

    Size size() const { return raster->size(); }
    bool isComplex() const { return burstlens::isComplex(raster->type()); }

    /// In blocks of looks, which can be averaged further by the same quantity.
    Field averaged(Size looks) const;
};

}  // namespace burstlens
