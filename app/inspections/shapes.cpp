#include "app/inspections/shapes.h"

#include <fmt/format.h>

#include "app/engine/text.h"

namespace burstlens::inspections {
namespace {

constexpr std::size_t mostCorners = 4096;
constexpr double furthest = 1 << 23;

}  // namespace

std::vector<Point> parsePoints(const std::string& text) {
    std::string spaced = text;
    std::replace_if(
        spaced.begin(), spaced.end(), [](char letter) { return letter == ',' || letter == ';'; }, ' ');
    const std::vector<std::string_view> words = splitWords(spaced);
    std::vector<Point> points;
    for (std::size_t at = 0; at < words.size(); at += 2) {
        const auto x = parseNumber(words[at]);
        const auto y = at + 1 < words.size() ? parseNumber(words[at + 1]) : std::nullopt;
        if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > furthest || points.size() == mostCorners)
            throw InvalidArgument("a shape is up to 4,096 pixel positions, as in \"10,20 300,200\", not \"" +
                                  text.substr(0, 80) + '"');
        points.push_back({*x, *y});
    }
    return points;
}

std::string pointsText(const std::vector<Point>& points) {
    std::vector<std::string> pairs;
    for (const Point& point : points) pairs.push_back(fmt::format("{},{}", exactText(point.x), exactText(point.y)));
    return joined(pairs, " ");
}

std::vector<Point> parseRegion(const std::string& text) {
    std::vector<Point> points = parsePoints(text);
    require(text.empty() || points.size() >= 2,
            "--region needs two corners of a rectangle, or three or more of a polygon");
    return points;
}

std::vector<Point> parseLine(const std::string& text) {
    std::vector<Point> points = parsePoints(text);
    require(text.empty() || points.size() == 2, "a line has two ends, as in \"10,20 300,200\"");
    return points;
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
            .help = help + ": two corners of a rectangle, or a polygon, as \"x,y x,y\"",
            .kind = TextKind::Region};
}

Parameter lineParameter(std::string name, std::string label, const std::string& help) {
    return {
        .name = std::move(name), .label = std::move(label), .help = help + ", as \"x,y x,y\"", .kind = TextKind::Line};
}

}  // namespace burstlens::inspections
