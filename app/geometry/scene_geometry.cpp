#include "app/geometry/scene_geometry.h"

#include <cmath>
#include <map>
#include <set>

#include "app/geometry/field_fit.h"
#include "gpu/runtime/parallel.h"

namespace burstlens {
namespace {

constexpr int controlColumns = 20;
constexpr Size mapNodeStep{32, 32};
constexpr double heightToleranceMetres = 0.05;

/// Calls `visit` with `steps` + 1 even positions from 0 to `count` − 1.
template <class Visit>
void evenly(int count, int steps, Visit visit) {
    steps = std::max(1, std::min(steps, count - 1));
    for (int step = 0; step <= steps; ++step) visit(std::round((count - 1.0) * step / steps));
}

}  // namespace

SceneGeometry::SceneGeometry(BurstLayout layout, TerrainPtr terrain)
    : layout_(std::move(layout)), terrain_(std::move(terrain)) {
    const Pair outline = pairOutline(layout_);
    std::set<const Swath*> seen;
    std::vector<double> heights;
    for (std::size_t index = 0; index < layout_.bursts.size(); ++index) {
        const PlacedBurst& placed = layout_.bursts[index];
        roundings_.push_back(placed.sceneLine - evenLine(placed, 0));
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
    const Burst& middle = layout_.bursts[layout_.bursts.size() / 2].burst;
    centreLongitude_ = middle.toGround(middle.centre(), 0).longitude;
}

const PlacedBurst& SceneGeometry::burstAt(double sceneLine) const {
    return layout_.bursts[std::upper_bound(seams_.begin(), seams_.end(), sceneLine) - seams_.begin()];
}

double SceneGeometry::evenLine(const PlacedBurst& placed, double ownLine) const {
    const Burst& first = layout_.bursts[0].burst;
    return secondsBetween(first.start(), placed.burst.start()) / first.swath().lineInterval + ownLine;
}

double SceneGeometry::sceneLineOf(double evenLine) const {
    return evenLine + roundings_[std::upper_bound(seams_.begin(), seams_.end(), evenLine) - seams_.begin()];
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

Position SceneGeometry::toEven(GeoPoint ground, const PlacedBurst& near) const {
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

MapGrid SceneGeometry::mapGrid(double metres) const {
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
    MapGrid grid;
    grid.latitudeStep = metres * probe / distanceBetween({middle, 0}, {middle + probe, 0});
    grid.longitudeStep = metres * probe / distanceBetween({middle, 0}, {middle, probe});
    grid.north = north + grid.latitudeStep;
    grid.west = west - grid.longitudeStep;
    grid.size = {static_cast<int>((north - south) / grid.latitudeStep) + 3,
                 static_cast<int>((east - west) / grid.longitudeStep) + 3};
    return grid;
}

std::vector<Position> SceneGeometry::positionsOf(const MapGrid& grid, Region part) const {
    const Range heights{heightRange().low - 50, heightRange().high + 50};
    const auto groundOf = [&](const std::vector<Position>& pixels, double height) {
        std::vector<GeoPoint> ground(pixels.size());
        for (std::size_t i = 0; i < pixels.size(); ++i)
            ground[i] = grid.at({pixels[i].line + part.line, pixels[i].sample + part.sample}, height);
        return ground;
    };
    // Each slice has state vectors for its own time only.
    const GeoPoint centre = grid.at({part.line + part.lines / 2.0, part.sample + part.samples / 2.0}, 0);
    const auto distance = [&](const PlacedBurst& placed) {
        return distanceBetween(centre, placed.burst.toGround(placed.burst.centre(), 0));
    };
    const PlacedBurst& near =
        *std::min_element(layout_.bursts.begin(), layout_.bursts.end(),
                          [&](const auto& a, const auto& b) { return distance(a) < distance(b); });
    const PositionField radar =
        fitField(part.size(), mapNodeStep, heights, [&](const std::vector<Position>& pixels, double height) {
            std::vector<Position> places;
            for (const GeoPoint& ground : groundOf(pixels, height)) places.push_back(toEven(ground, near));
            return places;
        });
    PositionField posts;
    if (terrain_) {
        posts = fitField(part.size(), mapNodeStep, {0, 0},
                         [&](const auto& pixels, double) { return terrain_->placesOf(groundOf(pixels, 0)); });
    }

    std::vector<Position> positions(part.pixels());
    parallelLines(Region::of(part.size()), [&](int line) {
        double height = heights.low;
        for (int sample = 0; sample < part.samples; ++sample) {
            if (terrain_) height = terrain_->heightAt(posts.at(line, sample));
            Position even = radar.at(line, sample, height);
            // The grid's heights are known by radar position, which itself depends on the height. The pixel before
            // gives a start that is nearly right.
            for (int round = 0; !terrain_ && round < 50 && std::isfinite(even.line); ++round) {
                const double change = gridHeight(even) - height;
                if (std::abs(change) < 10 * heightToleranceMetres) break;
                height += round < 5 ? change : change / 2;
                even = radar.at(line, sample, height);
            }
            positions[std::int64_t{line} * part.samples + sample] = {sceneLineOf(even.line), even.sample};
        }
    });
    return positions;
}

}  // namespace burstlens
