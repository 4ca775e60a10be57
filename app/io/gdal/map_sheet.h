#pragma once

#include "app/engine/grid.h"

namespace burstlens::io {

/// The map that an export is to be on.
struct MapRequest {
    std::string crs;    ///< Empty for latitude and longitude on WGS 84.
    double metres = 0;  ///< The side of a pixel. 0 takes the longer side of the data's own.
};

/// Whether the text names a geographic or a projected coordinate system.
bool isMapCrs(const std::string& crs);
/// Throws InvalidArgument unless it does.
void requireMapCrs(const std::string& crs);

/// Covers an outline with pixels that are square at its centre. In degrees, longitudes run on past 180° across the
/// anti-meridian. Throws Error if the coordinate system does not reach there, or the map would be too large.
MapSheet makeMapSheet(const std::vector<GeoPoint>& outline, const MapRequest& request);

/// The same in a stereographic projection about the outline's middle. North is up there, and it holds anywhere on the
/// Earth.
MapSheet makeLocalSheet(const std::vector<GeoPoint>& outline, double metres);

}  // namespace burstlens::io
