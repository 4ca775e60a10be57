#pragma once

#include <string>
#include <vector>

#include "app/geometry/places.h"

namespace burstlens::io {

/// The points, lines and rings of a GeoJSON, KML, GeoPackage or shapefile, on WGS 84. Throws FileError, also if there
/// is none.
std::vector<GroundShape> readVectorFile(const std::string& path);

/// With their dots.
std::vector<std::string> vectorExtensions();

}  // namespace burstlens::io
