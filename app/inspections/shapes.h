#pragma once

#include "app/inspections/parameters.h"
#include "gpu/image/image.h"

/// Regions and lines as parameters: "x,y x,y …" in pixels, with whole numbers at their centres.
namespace burstlens {

/// Throws InvalidArgument.
std::vector<Point> parsePoints(const std::string& text);
std::string pointsText(const std::vector<Point>& points);

/// Two points are the corners of a rectangle. Empty if the text is.
std::vector<Point> polygonOf(const std::string& text);

/// The pixels whose centres lie within the corners' extent.
Region boundsOf(const std::vector<Point>& corners);

Parameter regionParameter(std::string help);
Parameter lineParameter(std::string name, std::string label, std::string help);

}  // namespace burstlens
