#include "app/inspections/shapes.h"

#include <fmt/format.h>

#include "app/engine/grid.h"
#include "app/engine/text.h"
#include "app/geometry/places.h"

namespace burstlens::inspections {
namespace {

std::vector<Point> shapeIn(const Grid& grid, const std::vector<GivenPlace>& places, TextKind kind) {
    std::vector<Point> points = polygonIn(kind == TextKind::Region ? cornersOf(places) : places, grid);
    for (Point& point : points) point = {std::round(point.x * 100) / 100, std::round(point.y * 100) / 100};
    return points;
}

bool isInDegrees(const Parameters& parameters, const Parameter& parameter) {
    return isShape(parameter) && anyOnGround(parsePlaces(parameters.text(parameter.name)));
}

}  // namespace

std::vector<Point> parsePoints(const std::string& text) {
    const std::vector<GivenPlace> places = parsePlaces(text);
    return anyOnGround(places) ? std::vector<Point>() : polygonIn(places, {});
}

std::string pointsText(const std::vector<Point>& points) {
    std::vector<std::string> pairs;
    for (const Point& point : points) pairs.push_back(fmt::format("{},{}", exactText(point.x), exactText(point.y)));
    return joined(pairs, " ");
}

std::vector<Point> parseShape(const Parameter& parameter, const std::string& text) {
    const std::size_t count = parsePlaces(text).size();
    if (text.empty()) return {};
    if (parameter.kind == TextKind::Region && count < 2)
        throw InvalidArgument("--" + parameter.name +
                              " needs two corners of a rectangle, or three or more of a polygon");
    require(parameter.kind != TextKind::Line || count == 2, "a line has two ends, as in \"10,20 300,200\"");
    if (parameter.kind == TextKind::Place && count != 1)
        throw InvalidArgument("--" + parameter.name + " takes one place, as in 300,200 or 31.25N,8.4W");
    return parsePoints(text);
}

bool hasDegrees(const Parameters& parameters) {
    return std::ranges::any_of(parameters.declared(),
                               [&](const Parameter& parameter) { return isInDegrees(parameters, parameter); });
}

Parameters placedOn(const Grid& grid, Parameters parameters) {
    for (const Parameter& parameter : parameters.declared()) {
        if (isInDegrees(parameters, parameter))
            parameters.set(parameter.name,
                           pointsText(shapeIn(grid, parsePlaces(parameters.text(parameter.name)), parameter.kind)));
    }
    return parameters;
}

Parameters carriedOver(const Grid& from, const Field& to, Parameters parameters) {
    for (const Parameter& parameter : parameters.declared()) {
        if (!isShape(parameter)) continue;
        std::vector<Point> points = parsePoints(parameters.text(parameter.name));
        if (points.empty()) continue;
        try {
            for (Point& point : points)
                point = shapeIn(to.grid, {from.locate(point.y, point.x).value()}, TextKind::Place)[0];
        } catch (const Error&) {
            points.clear();
        }
        if (points.size() == 1 && !to.raster->bounds().contains(pixelsAround(points))) points.clear();
        parameters.set(parameter.name, pointsText(points));
    }
    return parameters;
}

std::vector<Point> polygonOf(const std::vector<Point>& points) {
    if (points.size() != 2) return points;
    // Both corners' pixels are inside.
    const double left = std::ceil(std::min(points[0].x, points[1].x)) - 0.5;
    const double right = std::floor(std::max(points[0].x, points[1].x)) + 0.5;
    const double top = std::ceil(std::min(points[0].y, points[1].y)) - 0.5;
    const double bottom = std::floor(std::max(points[0].y, points[1].y)) + 0.5;
    return {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
}

Region boundsOf(const std::vector<Point>& corners) {
    if (corners.empty()) return {};
    const auto [left, right] = std::ranges::minmax(corners, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Point::y);
    const auto line = static_cast<int>(std::ceil(top.y));
    const auto sample = static_cast<int>(std::ceil(left.x));
    return {line, sample, static_cast<int>(std::floor(bottom.y)) + 1 - line,
            static_cast<int>(std::floor(right.x)) + 1 - sample};
}

Parameter regionParameter(const std::string& help) {
    return {.name = "region",
            .label = "Region",
            .help = help + ": two corners of a rectangle, or a polygon, as \"x,y x,y\" or in degrees",
            .kind = TextKind::Region,
            .emptyMeans = "All of it"};
}

Parameter placeParameter(std::string name, std::string label, const std::string& help) {
    return {.name = std::move(name),
            .label = std::move(label),
            .help = help + ", as x,y or 31.25N,8.4W",
            .kind = TextKind::Place,
            .emptyMeans = "Not chosen"};
}

Parameter lineParameter(std::string name, std::string label, const std::string& help) {
    return {.name = std::move(name),
            .label = std::move(label),
            .help = help + ", as \"x,y x,y\" or in degrees",
            .kind = TextKind::Line};
}

}  // namespace burstlens::inspections
