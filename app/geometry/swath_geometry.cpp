#include "app/geometry/swath_geometry.h"

#include <map>
#include <set>

#include "app/geometry/burst_layout.h"
#include "app/geometry/swath.h"
#include "gpu/geocode/geocode.h"

namespace burstlens {

SwathGeometry::SwathGeometry(PlacedSwath swath, const PlacedSwath& origin) : swath_(std::move(swath)) {
    const Burst& first = origin.layout.bursts[0].burst;
    sampleRounding_ =
        swath_.columns.sceneSample - (swath_.nearDelay() - origin.nearDelay()) * first.swath().rangeSamplingRate;

    const SegmentLayout segments = placeSegments(swath_.layout);
    std::set<const Swath*> slices;
    for (std::size_t index = 0; index < swath_.layout.bursts.size(); ++index) {
        const PlacedBurst& placed = swath_.layout.bursts[index];
        const double evenLine =
            origin.sceneLine + secondsBetween(first.start(), placed.burst.start()) / first.swath().lineInterval;
        lineRoundings_.push_back(swath_.sceneLine + placed.sceneLine - evenLine);
        if (index > 0) seams_.push_back(swath_.sceneLine + segments.seamAfter(index - 1));
        if (slices.insert(&placed.burst.swath()).second) addGridRows(index);
    }
    require(!rows_.empty(), "the annotation has no geolocation grid");
    std::ranges::stable_sort(rows_, {}, &GridRow::line);
}

void SwathGeometry::addGridRows(std::size_t burst) {
    // The grid's own times count: in early products they are lines away from those of its line numbers.
    const Burst& own = swath_.layout.bursts[burst].burst;
    std::map<int, GridRow> rows;
    for (const GridPoint& point : own.swath().grid) {
        const Position even = evenPositionIn(burst, own.pixelOf({point.time, point.delay * lightSpeed / 2}));
        GridRow& row = rows.try_emplace(point.line, GridRow{even.line, {}}).first->second;
        row.height.places.push_back(even.sample);
        row.height.values.push_back(point.ground.height);
        const auto height = static_cast<float>(point.ground.height);
        gridRange_ = {std::min(gridRange_.low, height), std::max(gridRange_.high, height)};
    }
    for (auto& [line, row] : rows) rows_.push_back(std::move(row));
}

std::size_t SwathGeometry::burstIndexAt(double line) const {
    return std::upper_bound(seams_.begin(), seams_.end(), line + 0.5) - seams_.begin();
}

Position SwathGeometry::evenPositionIn(std::size_t burst, Position own) const {
    const PlacedBurst& placed = swath_.layout.bursts[burst];
    return {own.line + placed.sceneLine + swath_.sceneLine - lineRoundings_[burst],
            own.sample + placed.sceneSample + swath_.columns.sceneSample - sampleRounding_};
}

Position SwathGeometry::inBurst(Position pixel) const {
    return burstAt(pixel.line).own({pixel.line - swath_.sceneLine, pixel.sample - swath_.columns.sceneSample});
}

Position SwathGeometry::toEven(Position pixel) const {
    return {pixel.line - lineRoundings_[burstIndexAt(pixel.line)], pixel.sample - sampleRounding_};
}

Position SwathGeometry::fromEven(Position even) const {
    std::size_t burst = 0;
    while (burst < seams_.size() && even.line + lineRoundings_[burst] >= seams_[burst] - 0.5) ++burst;
    return {even.line + lineRoundings_[burst], even.sample + sampleRounding_};
}

Position SwathGeometry::evenPositionOf(GeoPoint ground, std::size_t burst) const {
    const std::optional<Position> own = swath_.layout.bursts[burst].burst.toPixel(ground);
    return own ? evenPositionIn(burst, *own) : Position{noData, noData};
}

double SwathGeometry::gridHeight(Position even) const {
    const auto after = std::ranges::upper_bound(rows_, even.line, {}, &GridRow::line);
    if (after == rows_.begin() || after == rows_.end())
        return (after == rows_.end() ? rows_.back() : rows_.front()).height.at(even.sample);
    const GridRow& before = *(after - 1);
    return std::lerp(before.height.at(even.sample), after->height.at(even.sample),
                     (even.line - before.line) / (after->line - before.line));
}

std::vector<double> SwathGeometry::gridLines() const {
    std::vector<double> lines;
    for (const GridRow& row : rows_) lines.push_back(row.line);
    return lines;
}

std::vector<BurstLines> SwathGeometry::burstLines(int sceneLines) const {
    std::vector<BurstLines> bursts;
    for (std::size_t index = 0; index < lineRoundings_.size(); ++index)
        bursts.push_back({.end = index < seams_.size() ? seams_[index] : sceneLines,
                          .offset = static_cast<float>(lineRoundings_[index])});
    return bursts;
}

}  // namespace burstlens
