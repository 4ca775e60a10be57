#pragma once

#include "app/geometry/places.h"
#include "app/inspections/input.h"

namespace burstlens::session {

/// Whether the text of --area names a vector file, by its extension.
bool isAreaFile(const std::string& area);

/// The corners of the polygon that it gives, or all the points of its file. Throws FileError.
std::vector<GivenPlace> readArea(const std::string& area);

/// The pixels of the input around the area. Throws FileError if there are none.
inspections::Input cropToArea(const inspections::Input& input, const std::vector<GivenPlace>& area);

}  // namespace burstlens::session
