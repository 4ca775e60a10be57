#pragma once

#include <string>
#include <vector>

#include "app/engine/grid.h"
#include "app/inspections/parameters.h"
#include "gpu/image/image.h"

/// Regions, lines and places. Settings hold them in pixels, and their text may have degrees too.
namespace burstlens::inspections {

/// Throws InvalidArgument. An empty text gives no points, and nor does one with degrees until `placedOn` has had it.
std::vector<Point> parsePoints(const std::string& text);

/// The same, with as many points as that kind of parameter needs.
std::vector<Point> parseShape(const Parameter& parameter, const std::string& text);

/// The parameters with every place in degrees turned into the grid's pixels. Throws Error if the grid has no such
/// place.
Parameters placedOn(const Grid& grid, Parameters parameters);

/// Whether `placedOn` has anything to do.
bool hasDegrees(const Parameters& parameters);

/// The parameters with their shapes on the same ground in another grid. One that the other cannot have is dropped, and
/// so is a single place outside it.
Parameters carriedOver(const Grid& from, const Field& to, Parameters parameters);
std::string pointsText(const std::vector<Point>& points);

/// A region's corners. Two points are opposite corners of a rectangle.
std::vector<Point> polygonOf(const std::vector<Point>& points);
/// The pixels whose centres lie within the corners' extent.
Region boundsOf(const std::vector<Point>& corners);

Parameter regionParameter(const std::string& help);
Parameter placeParameter(std::string name, std::string label, const std::string& help);
Parameter lineParameter(std::string name, std::string label, const std::string& help);

}  // namespace burstlens::inspections
