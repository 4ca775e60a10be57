#include "app/io/gdal/map_sheet.h"

#include <fmt/format.h>
#include <ogr_spatialref.h>

#include "app/engine/grid.h"
#include "app/geometry/orbit.h"
#include "app/geometry/places.h"
#include "app/io/gdal/gdal_access.h"
#include "app/io/gdal/gdal_messages.h"
#include "app/model/product.h"

namespace burstlens::io {
namespace {

/// 80 GB in one band.
constexpr double mostMapPixels = 2e10;

struct MapExtent {
    double west = 1e300;
    double east = -1e300;
    double south = 1e300;
    double north = -1e300;
};

MapExtent extentIn(const OGRSpatialReference& crs, const std::vector<GeoPoint>& outline, const std::string& name) {
    OGRSpatialReference wgs84;
    readCrs("WGS84", wgs84);
    const std::unique_ptr<OGRCoordinateTransformation> toMap(OGRCreateCoordinateTransformation(&wgs84, &crs));
    MapExtent extent;
    for (const GeoPoint& place : outline) {
        double x = std::remainder(place.longitude, 360.0);
        double y = place.latitude;
        if (!toMap || toMap->Transform(1, &x, &y) == FALSE)
            throw Error(fmt::format("{} does not reach the scene at {}", name, placeText(place)));
        if (crs.IsGeographic() != 0) x = unwrapLongitude(x, place.longitude);
        extent = {std::min(extent.west, x), std::max(extent.east, x), std::min(extent.south, y),
                  std::max(extent.north, y)};
    }
    if (crs.IsGeographic() != 0 && std::max(extent.north, -extent.south) >= 90)
        extent = {-180, 180, extent.south, extent.north};
    return extent;
}

}  // namespace

bool isMapCrs(const std::string& crs) {
    const GdalMessages quiet;
    OGRSpatialReference read;
    return readCrs(crs, read) && (read.IsGeographic() != 0 || read.IsProjected() != 0);
}

void requireMapCrs(const std::string& crs) {
    if (!isMapCrs(crs))
        throw InvalidArgument(
            fmt::format(R"(--crs takes the coordinate system of a map, as in EPSG:32629, not "{}")", crs));
}

MapSheet makeMapSheet(const std::vector<GeoPoint>& outline, const MapRequest& request) {
    const std::string name = request.crs.empty() ? "EPSG:4326" : request.crs;
    requireMapCrs(name);
    OGRSpatialReference crs;
    readCrs(name, crs);
    MapExtent extent = extentIn(crs, outline, name);

    double across = request.metres / crs.GetLinearUnits();
    double down = across;
    if (crs.IsGeographic() != 0) {
        constexpr double probe = 1e-3;
        const double middle = (extent.south + extent.north) / 2;
        down = request.metres * probe / distanceBetween({middle, 0}, {middle + probe, 0});
        across = request.metres * probe / distanceBetween({middle, 0}, {middle, probe});
    } else {
        // On multiples of the pixel, so that the maps of other scenes line up with this one.
        extent.west = std::floor(extent.west / across) * across;
        extent.north = std::ceil(extent.north / down) * down;
    }

    // One pixel of margin, except beyond a pole.
    const double top = crs.IsGeographic() != 0 ? std::min(90.0, extent.north + down) : extent.north + down;
    const double lines = std::floor((extent.north - extent.south) / down) + 3;
    const double samples = std::floor((extent.east - extent.west) / across) + 3;
    if (!(std::max(lines, samples) <= longestSide && lines * samples <= mostMapPixels))
        throw Error(
            fmt::format("in {}, pixels of {} m make a map of {:.0f} × {:.0f}, which is too large. Choose larger "
                        "pixels, or a coordinate system that is made for this place",
                        name, roughText(request.metres), samples, lines));

    MapSheet sheet{
        .size = {static_cast<int>(lines), static_cast<int>(samples)},
        .grid = {.kind = MapGrid{.transform = {extent.west - across, across, 0, top, 0, -down}, .crs = name}}};
    tieToEarth(sheet.grid, sheet.size);
    if (!sheet.grid.locate || !sheet.grid.spacing) throw Error(name + " does not reach the middle of the scene");
    return sheet;
}

MapSheet makeLocalSheet(const std::vector<GeoPoint>& outline, double metres) {
    GeoPoint middle = outline.at(0);
    for (std::size_t index = 1; index < outline.size(); ++index)
        middle = pointBetween(middle, outline[index], 1.0 / static_cast<double>(index + 1));
    const std::string crs = fmt::format("+proj=stere +lat_0={:.2f} +lon_0={:.2f} +datum=WGS84 +units=m +type=crs",
                                        middle.latitude, middle.longitude);

    // A screen takes only its own pixels from it, so its size costs nothing. Only the limits must hold.
    double reach = 0;
    for (const GeoPoint& place : outline) reach = std::max(reach, distanceBetween(middle, place));
    // Relief moves the edge of a radar's scene beyond its outline.
    std::vector<GeoPoint> widened;
    for (const GeoPoint& place : outline) widened.push_back(pointBetween(middle, place, 1.03));
    return makeMapSheet(widened, {.crs = crs, .metres = std::max(metres, reach / 25000)});
}

}  // namespace burstlens::io
