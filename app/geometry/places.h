#pragma once

#include <variant>

#include "app/engine/grid.h"
#include "gpu/image/image.h"

namespace burstlens {

/// @file
/// Places and shapes, in a raster's pixels and on the ground.

/// "x,y" in pixels, with whole numbers at their centres, or degrees with their hemispheres, as in "31.25N,8.4W".
using GivenPlace = std::variant<Point, GeoPoint>;

/// Reads up to 4,096 places. An empty text gives none. Throws InvalidArgument.
std::vector<GivenPlace> parsePlaces(const std::string& text);

bool anyOnGround(const std::vector<GivenPlace>& places);

/// Throws an Error that names a place which the grid cannot have.
Point pixelOf(const GivenPlace& place, const Grid& grid);

/// Gives the corners of the rectangle that two places on the ground span, or else the places themselves.
std::vector<GivenPlace> cornersOf(const std::vector<GivenPlace>& places);

/// The pixels of a polygon. An edge on the ground gets points along it, since relief bends it in a radar's pixels.
std::vector<Point> polygonIn(const std::vector<GivenPlace>& corners, const Grid& grid);

/// The pixels that the extent of some points touches. There is at least one point.
Region pixelsAround(const std::vector<Point>& points);

/// "38.3035° N, 22.3564° E"
std::string placeText(GeoPoint place);

/// Points around a raster that lies on the ground, with longitudes that do not jump. It has a pole that the raster
/// holds.
std::vector<GeoPoint> outlineOf(const Grid& grid, Size size);

/// A point, a line or a ring of a vector file.
struct GroundShape {
    std::vector<GeoPoint> points;
    std::string name;
};

/// The ground that one burst shows in its frame.
struct BurstFootprint {
    std::string swath;
    int burst = 1;
    /// Its first line from near to far range, and then its last line back, with as many points each.
    std::vector<GeoPoint> ring;
};

}  // namespace burstlens
