#include "app/geometry/scene_geometry.h"

#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "app/geometry/field_fit.h"

namespace burstlens {
namespace {

constexpr int controlColumns = 20;
/// Between nodes this far apart, interpolation misses the slant range by about 3 cm.
constexpr double mapNodeMetres = 500;
constexpr double heightToleranceMetres = 0.05;

/// Calls `visit` with `steps` + 1 even positions from 0 to `count` − 1.
template <class Visit>
void evenly(int count, int steps, Visit visit) {
    steps = std::max(1, std::min(steps, count - 1));
    for (int step = 0; step <= steps; ++step) visit(std::round((count - 1.0) * step / steps));
}

}  // namespace

double LatLonGrid::pixelMetres() const {
    const Position middle{size.lines / 2.0, size.samples / 2.0};
    return std::max(distanceBetween(at(middle, 0), at({middle.line + 1, middle.sample}, 0)),
                    distanceBetween(at(middle, 0), at({middle.line, middle.sample + 1}, 0)));
}

SceneGeometry::SceneGeometry(BurstLayout layout, TerrainPtr terrain)
    : layout_(std::move(layout)), terrain_(std::move(terrain)) {
    const SegmentLayout outline = placeSegments(layout_);
    std::set<const Swath*> seen;
    std::vector<double> heights;
    for (std::size_t index = 0; index < layout_.bursts.size(); ++index) {
        const PlacedBurst& placed = layout_.bursts[index];
        roundings_.push_back(placed.sceneLine - evenLine(placed, 0));
        burstCentres_.push_back(placed.burst.toGround(placed.burst.centre(), 0));
        if (index > 0) seams_.push_back(outline.seamAfter(index - 1) - 0.5);
        if (!seen.insert(&placed.burst.swath()).second) continue;
        // The grid's own times count: in early products they are lines away from those of its line numbers.
        std::map<int, GridRow> rows;
        for (const GridPoint& point : placed.burst.swath().grid) {
            const Position pixel = placed.burst.pixelOf({point.time, point.delay * lightSpeed / 2});
            GridRow& row = rows.try_emplace(point.line, GridRow{evenLine(placed, pixel.line), {}}).first->second;
            row.height.places.push_back(pixel.sample + placed.sceneSample);
            row.height.values.push_back(heights.emplace_back(point.ground.height));
        }
        for (auto& [line, row] : rows) rows_.push_back(std::move(row));
    }
    require(!rows_.empty(), "the annotation has no geolocation grid");
    std::stable_sort(rows_.begin(), rows_.end(), [](const GridRow& a, const GridRow& b) { return a.line < b.line; });
    const auto [lowest, highest] = std::minmax_element(heights.begin(), heights.end());
    gridRange_ = {static_cast<float>(*lowest), static_cast<float>(*highest)};
    centreLongitude_ = burstCentres_[burstCentres_.size() / 2].longitude;
}

const PlacedBurst& SceneGeometry::burstAt(double sceneLine) const {
    return layout_.bursts[std::upper_bound(seams_.begin(), seams_.end(), sceneLine) - seams_.begin()];
}

double SceneGeometry::evenLine(const PlacedBurst& placed, double ownLine) const {
    const Burst& first = layout_.bursts[0].burst;
    return secondsBetween(first.start(), placed.burst.start()) / first.swath().lineInterval + ownLine;
}

double SceneGeometry::gridHeight(Position even) const {
    const auto after = std::upper_bound(rows_.begin(), rows_.end(), even.line,
                                        [](double line, const GridRow& row) { return line < row.line; });
    if (after == rows_.begin() || after == rows_.end())
        return (after == rows_.end() ? rows_.back() : rows_.front()).height.at(even.sample);
    const GridRow& before = *(after - 1);
    const double above = before.height.at(even.sample);
    return above + (even.line - before.line) / (after->line - before.line) * (after->height.at(even.sample) - above);
}

GeoPoint SceneGeometry::toGround(Position pixel, double height) const {
    const PlacedBurst& placed = burstAt(pixel.line);
    GeoPoint ground = placed.burst.toGround(placed.own(pixel), height);
    ground.longitude = unwrapLongitude(ground.longitude, centreLongitude_);
    return ground;
}

Position SceneGeometry::toEven(GeoPoint ground) const {
    // Each slice has state vectors for its own time only, so the nearest burst's orbit is asked.
    const double eastScale = std::cos(ground.latitude * std::numbers::pi / 180);
    const auto squaredDegrees = [&](const GeoPoint& centre) {
        const double north = centre.latitude - ground.latitude;
        const double east = (unwrapLongitude(centre.longitude, ground.longitude) - ground.longitude) * eastScale;
        return north * north + east * east;
    };
    const PlacedBurst& near =
        layout_.bursts[std::ranges::min_element(burstCentres_, {}, squaredDegrees) - burstCentres_.begin()];
    // Corners of the map can lie beyond the orbit, and then far outside the scene too.
    const auto pixel = near.burst.toPixel(ground);
    return pixel ? Position{evenLine(near, pixel->line), pixel->sample + near.sceneSample} : Position{noData, noData};
}

GeoPoint SceneGeometry::locate(Position pixel) const {
    if (!terrain_) {
        const PlacedBurst& placed = burstAt(pixel.line);
        return toGround(pixel, gridHeight({evenLine(placed, placed.own(pixel).line), pixel.sample}));
    }
    double low = terrain_->range.low;
    double high = terrain_->range.high;
    while (high - low > heightToleranceMetres) {
        const double middle = (low + high) / 2;
        (terrain_->heightAt(terrain_->placesOf({toGround(pixel, middle)})[0]) > middle ? low : high) = middle;
    }
    return toGround(pixel, (low + high) / 2);
}

std::vector<ControlPoint> SceneGeometry::controlPoints() const {
    std::vector<ControlPoint> points;
    evenly(layout_.size.lines, 2 * static_cast<int>(layout_.bursts.size()), [&](double line) {
        evenly(layout_.size.samples, controlColumns, [&](double sample) {
            const GeoPoint ground = locate({line, sample});
            points.push_back({line + 0.5, sample + 0.5, ground.longitude, ground.latitude, ground.height});
        });
    });
    return points;
}

std::vector<GeoPoint> SceneGeometry::outline(Range heights) const {
    constexpr int steps = 16;
    const Size size = layout_.size;
    std::vector<GeoPoint> points;
    for (const float height : {heights.low, heights.high}) {
        evenly(size.lines, steps, [&](double line) {
            points.insert(points.end(), {toGround({line, 0}, height), toGround({line, size.samples - 1.0}, height)});
        });
        evenly(size.samples, steps, [&](double sample) {
            points.insert(points.end(), {toGround({0, sample}, height), toGround({size.lines - 1.0, sample}, height)});
        });
    }
    return points;
}

LatLonGrid SceneGeometry::mapGrid(double metres) const {
    const std::vector<GeoPoint> edge = outline(heightRange());
    const auto extent = [&](double GeoPoint::*part) {
        const auto [least, most] = std::minmax_element(edge.begin(), edge.end(),
                                                       [&](const auto& a, const auto& b) { return a.*part < b.*part; });
        return std::pair((*least).*part, (*most).*part);
    };
    const auto [south, north] = extent(&GeoPoint::latitude);
    const auto [west, east] = extent(&GeoPoint::longitude);
    constexpr double probe = 1e-3;
    const double middle = (south + north) / 2;
    LatLonGrid grid;
    grid.latitudeStep = metres * probe / distanceBetween({middle, 0}, {middle + probe, 0});
    grid.longitudeStep = metres * probe / distanceBetween({middle, 0}, {middle, probe});
    grid.north = north + grid.latitudeStep;
    grid.west = west - grid.longitudeStep;
    grid.size = {static_cast<int>((north - south) / grid.latitudeStep) + 3,
                 static_cast<int>((east - west) / grid.longitudeStep) + 3};
    return grid;
}

HeightModel SceneGeometry::gridHeightModel(const PositionField& radar, Size map, Range heights) const {
    // The grid's points are a thousand samples apart, at places that differ from row to row.
    constexpr int samplesPerPost = 4;
    const Size size{static_cast<int>(rows_.size()), divideUp(layout_.size.samples, samplesPerPost) + 1};
    const Tile posts = Tile::onHost(Region::of(size), SampleType::Float32);
    const View<float> values = posts.as<float>();
    Profile rowAtLine;
    for (int row = 0; row < size.lines; ++row) {
        rowAtLine.places.push_back(rows_[row].line);
        rowAtLine.values.push_back(row);
        for (int post = 0; post < size.samples; ++post)
            values.at(row, post) = static_cast<float>(rows_[row].height.at(post * samplesPerPost));
    }
    const auto postsOf = [&](std::vector<Position> pixels, double height) {
        for (Position& pixel : pixels) {
            const Position even = radar.at(pixel.line, pixel.sample, height);
            pixel = {rowAtLine.at(even.line), even.sample / samplesPerPost};
        }
        return pixels;
    };
    return {.field = fitField(map, radar.step, heights, postsOf), .posts = posts, .heights = gridRange_};
}

MapSolution SceneGeometry::solve(const LatLonGrid& grid) const {
    const auto pixelsPerNode = static_cast<int>(std::clamp(mapNodeMetres / grid.pixelMetres(), 1.0, 1e6));
    const Size step{pixelsPerNode, pixelsPerNode};
    // The margin gives level ground three different heights to fit a parabola to.
    const Range fitted{heightRange().low - 50, heightRange().high + 50};
    const auto radarOf = [&](std::vector<Position> pixels, double height) {
        for (Position& pixel : pixels) pixel = toEven(grid.at(pixel, height));
        return pixels;
    };
    const auto demPostsOf = [&](const std::vector<Position>& pixels, double) {
        std::vector<GeoPoint> ground;
        ground.reserve(pixels.size());
        for (const Position& pixel : pixels) ground.push_back(grid.at(pixel, 0));
        return terrain_->placesOf(ground);
    };

    MapSolution solution;
    solution.radar = {
        .field = fitField(grid.size, step, fitted, radarOf), .heights = heightRange(), .samples = layout_.size.samples};
    for (std::size_t index = 0; index < layout_.bursts.size(); ++index) {
        const int end = index < seams_.size() ? static_cast<int>(std::ceil(seams_[index])) : layout_.size.lines;
        solution.radar.bursts.push_back({.end = end, .offset = static_cast<float>(roundings_[index])});
    }
    if (terrain_) {
        solution.ground = {.field = fitField(grid.size, step, {0, 0}, demPostsOf),
                           .posts = terrain_->posts,
                           .heights = terrain_->range};
    } else {
        solution.ground = gridHeightModel(solution.radar.field, grid.size, fitted);
    }
    return solution;
}

}  // namespace burstlens
