#include "app/insar/coregistration.h"

#include <fmt/format.h>

#include <cmath>

#include "app/engine/stage.h"
#include "app/geometry/field_fit.h"
#include "gpu/tops/terrain.h"

namespace burstlens::insar {
namespace {

/// The range difference departs from a straight line by about 0.02 mm between nodes, at a baseline of 150 m.
constexpr Size nodeStep{64, 128};
/// Beyond the critical baseline, and far below the distance between tracks.
constexpr double farthestOrbitMetres = 10000;
/// Further out of step than this, two bursts have little Doppler spectrum in common. Their neighbours are 2.7 s away.
constexpr double longestLagSeconds = 0.5;

/// Wide enough for a well-conditioned parabola, also over level ground.
Range fittedHeights(const Terrain& terrain) { return {terrain.range.low - 50, terrain.range.high + 50}; }

}  // namespace

RasterPtr heightsUnder(const PlacedBurst& placed, int sceneSamples, const TerrainPtr& terrain) {
    const Size size{placed.burst.size().lines, sceneSamples};
    const Range range = terrain->range;
    const auto field = std::make_shared<const PositionField>(
        fitField(size, nodeStep, fittedHeights(*terrain), [&](const std::vector<Position>& pixels, double height) {
            std::vector<GeoPoint> ground(pixels.size());
            for (std::size_t i = 0; i < pixels.size(); ++i) {
                ground[i] = placed.burst.toGround({pixels[i].line, pixels[i].sample - placed.sceneSample}, height);
            }
            return terrain->placesOf(ground);
        }));
    // All posts, so that each pixel's search is the same in any strip.
    const StageInput posts{terrain->raster, [bounds = terrain->raster->bounds()](Region) { return bounds; }};
    const auto compute = [field, range](std::span<const Tile> in, AnyView out, Stream& stream) {
        interpolatedTerrainHeights(*field, in[0].as<float>(), range, out.as<float>(), stream);
    };
    return makeStage({.name = makeKey("heights", field, size, range),
                      .size = size,
                      .inputs = {posts},
                      .compute = compute,
                      .seams = std::vector<int>()});
}

std::vector<BurstMatch> matchBursts(const std::vector<Burst>& reference, const std::vector<Burst>& secondary) {
    std::vector<BurstMatch> matches;
    for (std::size_t i = 0; i < reference.size(); ++i) {
        const Burst& own = reference[i];
        const GeoPoint ground = own.toGround(own.centre(), own.annotatedHeight(own.centre().line));
        for (std::size_t j = 0; j < secondary.size(); ++j) {
            const Burst& other = secondary[j];
            const auto seen = other.toPixel(ground);
            if (!seen) continue;
            const double lag = (other.centre().line - seen->line) * other.swath().lineInterval;
            const Baseline baseline = own.swath().orbit.baselineTo(
                other.swath().orbit, ground, own.radarPoint(own.centre()).time, other.radarPoint(*seen).time);
            const bool sameRanges =
                std::abs(seen->sample - other.centre().sample) < own.centre().sample + other.centre().sample;
            if (std::abs(lag) < longestLagSeconds && baseline.length < farthestOrbitMetres && sameRanges) {
                matches.push_back({i, j, baseline, lag});
                break;
            }
        }
    }
    return matches;
}

Resampling planResampling(const PlacedBurst& reference, int sceneSamples, const Burst& secondary,
                          const Terrain* terrain) {
    const Burst& own = reference.burst;
    const auto exact = [&](const std::vector<Position>& pixels, double height) {
        std::vector<Position> places;
        for (const Position& pixel : pixels) {
            const double level = terrain != nullptr ? height : own.annotatedHeight(pixel.line);
            const auto place =
                secondary.toPixel(own.toGround({pixel.line, pixel.sample - reference.sceneSample}, level));
            if (!place)
                throw Error(fmt::format("the secondary's state vectors end before burst {} does", reference.number));
            places.push_back(*place);
        }
        return places;
    };
    // 2R/λ is the two-way delay times the carrier frequency.
    const double carrier = lightSpeed / secondary.swath().wavelength;
    return {fitField({own.size().lines, sceneSamples}, nodeStep,
                     terrain != nullptr ? fittedHeights(*terrain) : Range{0, 0}, exact),
            secondary.ramp(),
            secondary.annotation().valid,
            carrier * (secondary.delayOf(0) - own.delayOf(-reference.sceneSample)),
            carrier / secondary.swath().rangeSamplingRate,
            carrier / own.swath().rangeSamplingRate};
}

}  // namespace burstlens::insar
