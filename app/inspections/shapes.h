#pragma once

#include <string>
#include <vector>

#include "app/inspections/parameters.h"
#include "gpu/image/image.h"

/// Regions and lines, written "x,y x,y …" in pixels, with whole numbers at their centres.
namespace burstlens::inspections {

/// These throw InvalidArgument. An empty text gives no points.
std::vector<Point> parsePoints(const std::string& text);
std::vector<Point> parseRegion(const std::string& text);
std::vector<Point> parseLine(const std::string& text);
std::string pointsText(const std::vector<Point>& points);

/// A region's corners. Two points are opposite corners of a rectangle.
std::vector<Point> polygonOf(const std::vector<Point>& points);
/// The pixels whose centres lie within the corners' extent.
Region boundsOf(const std::vector<Point>& corners);

Parameter regionParameter(const std::string& help);
Parameter lineParameter(std::string name, std::string label, const std::string& help);

}  // namespace burstlens::inspections
