#include "app/geometry/scene_geometry.h"

#include "app/geometry/swath_geometry.h"

namespace burstlens {
namespace {

constexpr int controlColumns = 20;
constexpr double heightToleranceMetres = 0.05;

/// Calls `visit` with `steps` + 1 even positions from 0 to `count` − 1.
template <class Visit>
void evenly(int count, int steps, Visit visit) {
    steps = std::max(1, std::min(steps, count - 1));
    for (int step = 0; step <= steps; ++step) visit(std::round((count - 1.0) * step / steps));
}

/// The height at which `groundHeight` of it is that height itself.
template <class GroundHeight>
double searchHeight(Range heights, GroundHeight groundHeight) {
    double low = heights.low;
    double high = heights.high;
    while (high - low > heightToleranceMetres) {
        const double middle = (low + high) / 2;
        (groundHeight(middle) > middle ? low : high) = middle;
    }
    return (low + high) / 2;
}

}  // namespace

SceneGeometry::SceneGeometry(const FrameLayout& frame, TerrainPtr terrain)
    : size_(frame.size), terrain_(std::move(terrain)) {
    for (const PlacedSwath& swath : frame.swaths) {
        for (std::size_t index = 0; index < swath.layout.bursts.size(); ++index) {
            const Burst& burst = swath.layout.bursts[index].burst;
            centres_.push_back({burst.toGround(burst.centre(), 0), swaths_.size(), index});
        }
        const Range own = swaths_.emplace_back(swath, frame.swaths[0]).gridRange();
        gridRange_ = {std::min(gridRange_.low, own.low), std::max(gridRange_.high, own.high)};
    }
}

const SwathGeometry& SceneGeometry::swathAt(double sample) const {
    return *std::find_if(swaths_.begin(), swaths_.end() - 1, [sample](const SwathGeometry& swath) {
        return sample < swath.placed().columns.endShown - 0.5;
    });
}

GeoPoint SceneGeometry::toGround(Position pixel, double height) const {
    const SwathGeometry& swath = swathAt(pixel.sample);
    GeoPoint ground = swath.burstAt(pixel.line).burst.toGround(swath.inBurst(pixel), height);
    ground.longitude = unwrapLongitude(ground.longitude, centres_[centres_.size() / 2].ground.longitude);
    return ground;
}

Position SceneGeometry::toEven(GeoPoint ground) const {
    // Each slice has state vectors for its own time only, so the nearest burst's orbit is asked.
    const double eastScale = std::cos(ground.latitude * std::numbers::pi / 180);
    const auto squaredDegrees = [&](const BurstCentre& centre) {
        const double north = centre.ground.latitude - ground.latitude;
        const double apart = centre.ground.longitude - ground.longitude;
        const double east = (std::abs(apart) < 180 ? apart : std::remainder(apart, 360.0)) * eastScale;
        return north * north + east * east;
    };
    const BurstCentre& near = *std::ranges::min_element(centres_, {}, squaredDegrees);
    return swaths_[near.swath].evenPositionOf(ground, near.burst);
}

GeoPoint SceneGeometry::locate(Position pixel) const {
    const SwathGeometry& swath = swathAt(pixel.sample);
    if (!terrain_) return toGround(pixel, swath.gridHeight(swath.toEven(pixel)));
    return toGround(pixel, searchHeight(terrain_->range, [&](double height) {
                        return terrain_->heightAt(terrain_->placesOf({toGround(pixel, height)})[0]);
                    }));
}

std::optional<Position> SceneGeometry::find(GeoPoint place) const {
    const auto evenAt = [&](double height) { return toEven({place.latitude, place.longitude, height}); };
    if (std::isnan(evenAt(0).line)) return std::nullopt;
    const auto gridHeight = [&](double height) {
        const Position even = evenAt(height);
        return std::isnan(even.line) ? height : swathAt(even.sample).gridHeight(even);
    };
    const Position even =
        evenAt(terrain_ ? terrain_->heightAt(terrain_->placesOf({place})[0]) : searchHeight(gridRange_, gridHeight));
    if (std::isnan(even.line)) return std::nullopt;

    // A range is the same to the left of the track, where the radar does not look.
    const Position pixel = swathAt(even.sample).fromEven(even);
    const Position inside{std::clamp(pixel.line, 0.0, size_.lines - 1.0),
                          std::clamp(pixel.sample, 0.0, size_.samples - 1.0)};
    const double beyond =
        std::hypot((pixel.line - inside.line) * spacing().line, (pixel.sample - inside.sample) * spacing().sample);
    constexpr double mirrorMetres = 200e3;
    if (distanceBetween(toGround(inside, 0), {place.latitude, place.longitude}) > beyond + mirrorMetres)
        return std::nullopt;
    return pixel;
}

std::vector<ControlPoint> SceneGeometry::controlPoints() const {
    std::vector<ControlPoint> points;
    evenly(size_.lines, 2 * static_cast<int>(divideUp(centres_.size(), swaths_.size())), [&](double line) {
        evenly(size_.samples, controlColumns, [&](double sample) {
            const GeoPoint ground = locate({line, sample});
            points.push_back({line + 0.5, sample + 0.5, ground.longitude, ground.latitude, ground.height});
        });
    });
    return points;
}

std::vector<GeoPoint> SceneGeometry::outline(Region region, Range heights) const {
    constexpr int steps = 16;
    std::vector<GeoPoint> points;
    for (const float height : {heights.low, heights.high}) {
        const auto add = [&](double line, double sample) {
            points.push_back(toGround({region.line + line, region.sample + sample}, height));
        };
        evenly(region.lines, steps, [&](double line) {
            add(line, 0);
            add(line, region.samples - 1);
        });
        evenly(region.samples, steps, [&](double sample) {
            add(0, sample);
            add(region.lines - 1, sample);
        });
    }
    return points;
}

HeightModel SceneGeometry::gridHeightModel(const PositionField& radar, Size map, Range heights) const {
    Profile rowAtLine;
    for (const SwathGeometry& swath : swaths_)
        std::ranges::copy(swath.gridLines(), std::back_inserter(rowAtLine.places));
    std::ranges::sort(rowAtLine.places);

    // The grid's points are a thousand samples apart, at places that differ from row to row.
    constexpr int samplesPerPost = 4;
    const Size size{static_cast<int>(rowAtLine.places.size()), divideUp(size_.samples, samplesPerPost) + 1};
    const Tile posts = Tile::onHost(Region::of(size), SampleType::Float32);
    const View<float> values = posts.as<float>();
    for (int row = 0; row < size.lines; ++row) {
        rowAtLine.values.push_back(row);
        for (int post = 0; post < size.samples; ++post) {
            const Position even{rowAtLine.places[row], 1.0 * post * samplesPerPost};
            values.at(row, post) = static_cast<float>(swathAt(even.sample).gridHeight(even));
        }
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

MapSolution SceneGeometry::solve(const MapSheet& sheet, double nodeMetres) const {
    const auto pixelsPerNode = static_cast<int>(std::clamp(nodeMetres / sheet.pixelMetres(), 1.0, 1e6));
    const Size step{pixelsPerNode, pixelsPerNode};

    // A projection costs as much as an orbit, so each node is placed once. This field holds latitude and longitude.
    const PositionField degrees = fitField(sheet.size, step, {0, 0}, [&](std::vector<Position> pixels, double) {
        for (Position& pixel : pixels) {
            const GeoPoint place = sheet.grid.locate(pixel.line, pixel.sample).value_or(GeoPoint{noData, noData});
            pixel = {place.latitude, place.longitude};
        }
        return pixels;
    });
    const auto groundAt = [&](Position node, double height) {
        const Position place =
            degrees.values[std::lround(node.line / step.lines * degrees.nodes.samples + node.sample / step.samples)]
                .flat;
        return GeoPoint{place.line, place.sample, height};
    };
    const auto radarOf = [&](std::vector<Position> pixels, double height) {
        for (Position& pixel : pixels) pixel = toEven(groundAt(pixel, height));
        return pixels;
    };
    const auto demPostsOf = [&](const std::vector<Position>& pixels, double) {
        std::vector<GeoPoint> ground;
        for (const Position& pixel : pixels) ground.push_back(groundAt(pixel, 0));
        return terrain_->placesOf(ground);
    };

    // The margin gives level ground three different heights to fit a parabola to.
    const Range fitted{heightRange().low - 50, heightRange().high + 50};
    Geocoding radar{
        .field = fitField(sheet.size, step, fitted, radarOf), .heights = heightRange(), .samples = size_.samples};
    for (const SwathGeometry& swath : swaths_) {
        std::ranges::copy(swath.burstLines(size_.lines), std::back_inserter(radar.bursts));
        radar.swaths.push_back({.end = swath.placed().columns.endShown,
                                .offset = static_cast<float>(swath.sampleRounding()),
                                .endBurst = static_cast<int>(radar.bursts.size())});
    }
    if (!terrain_) return {.ground = gridHeightModel(radar.field, sheet.size, fitted), .radar = radar};
    return {.ground = {.field = fitField(sheet.size, step, {0, 0}, demPostsOf),
                       .posts = terrain_->posts,
                       .heights = terrain_->range},
            .radar = radar,
            .dem = terrain_->raster};
}

Grid makeRadarGrid(const FrameLayout& frame, const TerrainPtr& terrain) {
    const auto geometry = std::make_shared<const SceneGeometry>(frame, terrain);
    return {
        .kind =
            RadarGrid{.geometry = geometry, .geometryKey = geometry->key(), .controlPoints = geometry->controlPoints()},
        .spacing = geometry->spacing(),
        .locate =
            [geometry](double line, double sample) {
                return geometry->locate({line, sample});
            },
        .find = [geometry](GeoPoint place) { return geometry->find(place); }};
}

}  // namespace burstlens
