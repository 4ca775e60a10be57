#include "app/geometry/places.h"

#include <fmt/format.h>

#include <regex>
#include <span>

#include "app/engine/grid.h"
#include "app/geometry/scene_geometry.h"
#include "gpu/image/image.h"
#include "gpu/tops/tops.h"

namespace burstlens {
namespace {

constexpr std::size_t mostPlaces = 4096;
constexpr double furthestPixel = 1 << 23;

/// The words of a text, in which a hemisphere is a word of its own.
std::vector<std::string> wordsOfPlaces(const std::string& text) {
    static const std::regex separator(",|;|°");
    static const std::regex hemisphere(R"(([\d.])([NSW]|E(?![-+\d])))");
    const std::string spaced =
        std::regex_replace(std::regex_replace(upperCase(text), separator, " "), hemisphere, "$1 $2 ");
    const std::vector<std::string_view> words = splitWords(spaced);
    return {words.begin(), words.end()};
}

std::optional<GeoPoint> readDegrees(std::span<const std::string> words) {
    if (words.size() < 4 || (words[3] != "E" && words[3] != "W")) return std::nullopt;
    const double latitude = parseNumber(words[0]).value_or(-1);
    const double longitude = parseNumber(words[2]).value_or(-1);
    if (latitude < 0 || latitude > 90 || longitude < 0 || longitude > 360) return std::nullopt;
    return GeoPoint{words[1] == "S" ? -latitude : latitude, words[3] == "W" ? -longitude : longitude};
}

std::optional<Point> readPixel(std::span<const std::string> words) {
    const auto x = parseNumber(words[0]);
    const auto y = words.size() > 1 ? parseNumber(words[1]) : std::nullopt;
    if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > furthestPixel) return std::nullopt;
    return Point{*x, *y};
}

bool holdsPlace(const Grid& grid, Size size, GeoPoint place) {
    const std::optional<Position> pixel = grid.find(place);
    return pixel && pixel->line > 0 && pixel->line < size.lines - 1 && pixel->sample > 0 &&
           pixel->sample < size.samples - 1;
}

std::vector<GeoPoint> edgeOf(const Grid& grid, Size size) {
    if (const RadarGrid* radar = grid.radar()) {
        const SceneGeometry& geometry = *radar->geometry;
        const Region pixels =
            Region::of(size).inPixels(radar->looks).moved(radar->skipped.lines, radar->skipped.samples);
        return geometry.outline(pixels.intersected(Region::of(geometry.size())), geometry.heightRange());
    }
    constexpr int steps = 32;
    const double middle = grid.locate(size.lines / 2.0, size.samples / 2.0).value_or(GeoPoint()).longitude;
    std::vector<GeoPoint> points;
    for (int step = 0; step <= steps; ++step) {
        const double share = 1.0 * step / steps;
        for (const Position side : {Position{share, 0}, {share, 1}, {0, share}, {1, share}}) {
            if (const auto place = grid.locate(side.line * size.lines - 0.5, side.sample * size.samples - 0.5))
                points.push_back({place->latitude, unwrapLongitude(place->longitude, middle)});
        }
    }
    return points;
}

}  // namespace

std::vector<GivenPlace> parsePlaces(const std::string& text) {
    const std::vector<std::string> words = wordsOfPlaces(text);
    std::vector<GivenPlace> places;
    for (std::span<const std::string> rest = words; !rest.empty();) {
        const bool isInDegrees = rest.size() > 1 && (rest[1] == "N" || rest[1] == "S");
        const std::optional<GivenPlace> place =
            isInDegrees ? std::optional<GivenPlace>(readDegrees(rest)) : std::optional<GivenPlace>(readPixel(rest));
        if (!place || places.size() == mostPlaces)
            throw InvalidArgument(fmt::format(
                R"(a shape is up to 4,096 pixel positions or places in degrees, as in "10,20 300,200" or "31.25N,8.4W", not "{}")",
                text.substr(0, 80)));
        places.push_back(*place);
        rest = rest.subspan(isInDegrees ? 4 : 2);
    }
    return places;
}

bool anyOnGround(const std::vector<GivenPlace>& places) {
    return std::ranges::any_of(places, [](const GivenPlace& place) { return std::holds_alternative<GeoPoint>(place); });
}

Point pixelOf(const GivenPlace& place, const Grid& grid) {
    if (const auto* pixel = std::get_if<Point>(&place)) return *pixel;
    const auto& ground = std::get<GeoPoint>(place);
    if (!grid.find)
        throw Error(placeText(ground) + " is in degrees, and this data does not lie on the Earth. Give pixels, as x,y");
    const std::optional<Position> found = grid.find(ground);
    if (!found || !(std::max(std::abs(found->line), std::abs(found->sample)) < furthestPixel))
        throw Error(placeText(ground) + " lies far outside the scene");
    return {found->sample, found->line};
}

std::vector<GivenPlace> cornersOf(const std::vector<GivenPlace>& places) {
    if (places.size() != 2 || !std::holds_alternative<GeoPoint>(places[0]) ||
        !std::holds_alternative<GeoPoint>(places[1]))
        return places;
    const auto& first = std::get<GeoPoint>(places[0]);
    const auto& second = std::get<GeoPoint>(places[1]);
    return {first, GeoPoint{first.latitude, second.longitude}, second, GeoPoint{second.latitude, first.longitude}};
}

std::vector<Point> polygonIn(const std::vector<GivenPlace>& corners, const Grid& grid) {
    const auto steps = static_cast<int>(std::max<std::size_t>(1, 32 / std::max<std::size_t>(1, corners.size())));
    std::vector<Point> points;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        points.push_back(pixelOf(corners[index], grid));
        const auto* from = std::get_if<GeoPoint>(&corners[index]);
        const auto* to = std::get_if<GeoPoint>(&corners[(index + 1) % corners.size()]);
        for (int step = 1; step < steps && from != nullptr && to != nullptr && corners.size() > 2; ++step)
            points.push_back(pixelOf(pointBetween(*from, *to, 1.0 * step / steps), grid));
    }
    return points;
}

Region pixelsAround(const std::vector<Point>& points) {
    const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
    const auto pixel = [](double position) { return static_cast<int>(std::lround(position)); };
    return {pixel(top.y), pixel(left.x), pixel(bottom.y) + 1 - pixel(top.y), pixel(right.x) + 1 - pixel(left.x)};
}

std::string placeText(GeoPoint place) {
    const double longitude = std::remainder(place.longitude, 360.0);
    return fmt::format("{:.4f}° {}, {:.4f}° {}", std::abs(place.latitude), place.latitude < 0 ? 'S' : 'N',
                       std::abs(longitude), longitude < 0 ? 'W' : 'E');
}

std::vector<GeoPoint> outlineOf(const Grid& grid, Size size) {
    std::vector<GeoPoint> points = edgeOf(grid, size);
    for (const GeoPoint pole : {GeoPoint{90, 0}, GeoPoint{-90, 0}}) {
        if (holdsPlace(grid, size, pole)) points.push_back(pole);
    }
    return points;
}

}  // namespace burstlens
