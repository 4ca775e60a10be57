#include "app/insar/geocoding.h"

#include <fmt/format.h>
#include <bit>
#include <numbers>

#include "app/engine/cached_raster.h"
#include "app/engine/context.h"
#include "app/engine/sliding_window.h"
#include "app/engine/strips.h"

namespace burstlens {
namespace {

/// A scene under a map grid. All the bands of a map share its solution and its heights.
struct MapPlacement {
    std::shared_ptr<const SceneGeometry> geometry;
    LatLonGrid grid;
    std::string key;

    MapPlacement(std::shared_ptr<const SceneGeometry> scene, const LatLonGrid& map)
        : geometry(std::move(scene)),
          grid(map),
          key(fmt::format("map {} {}x{} {} {} {} {}", geometry->key(), grid.size.lines, grid.size.samples, grid.north,
                          grid.west, grid.latitudeStep, grid.longitudeStep)) {}

    std::shared_ptr<const MapSolution> solution(Context& context) const {
        return context.remember(key, [&] { return geometry->solve(grid); });
    }
};

class MapHeights : public CachedRaster {
public:
    explicit MapHeights(const MapPlacement& placement)
        : CachedRaster(placement.grid.size, SampleType::Float32, "heights of " + placement.key),
          placement_(placement) {}

    void prefetch(Region, Context&) const override {}
    bool seeksCheaply() const override { return true; }

private:
    Finish produce(const Tile& out, Context& context) const override {
        mapHeights(placement_.solution(context)->ground, out.as<float>(), context.stream());
        return nullptr;
    }

    MapPlacement placement_;
};

/// Cuts a region of two pixels or more across its longer side.
std::pair<Region, Region> halvesOf(Region region) {
    Region first = region;
    if (region.lines >= region.samples) {
        first.lines /= 2;
        return {first, region.withLines(first.endLine(), region.endLine())};
    }
    first.samples /= 2;
    return {first, {region.line, first.endSample(), region.lines, region.samples - first.samples}};
}

/// Not made by `makeStage`, which cuts large regions into strips: a thin strip of a map still needs a tall part of the
/// radar image.
class GeocodedRaster : public CachedRaster {
public:
    GeocodedRaster(RasterPtr radar, Quantity quantity, const MapPlacement& placement)
        : CachedRaster(placement.grid.size, SampleType::Float32,
                       fmt::format("geocoded {} on {} ({})", static_cast<int>(quantity), placement.key, radar->key())),
          radar_(std::move(radar)),
          quantity_(quantity),
          placement_(placement),
          heights_(placement) {}

    void prefetch(Region, Context&) const override {}
    bool seeksCheaply() const override { return radar_->seeksCheaply(); }

    std::int64_t pixelsPerPixel() const override {
        const PixelSpacing spacing = placement_.geometry->spacing();
        const double metres = placement_.grid.pixelMetres();
        return std::max<std::int64_t>(1, std::llround(metres * metres / (spacing.line * spacing.sample))) *
               radar_->pixelsPerPixel();
    }

private:
    Finish produce(const Tile& out, Context& context) const override {
        fill(out, placement_.solution(context)->radar, context);
        return nullptr;
    }

    void fill(const Tile& out, const Geocoding& plan, Context& context) const {
        const Region region = out.view.region;
        const Region reach = geocodingReach(plan, region);
        if (reach.empty() || radar_->isBlank(reach)) return fillWithNoData(out.view, context.stream());
        if (reach.pixels() > context.stripPixels() && region.pixels() > 1) {
            auto [first, second] = halvesOf(region);
            const Region firstReach = geocodingReach(plan, first);
            const Region secondReach = geocodingReach(plan, second);
            // The range of heights sets a least reach, which no cut gets under.
            if (10 * std::min(firstReach.pixels(), secondReach.pixels()) < 9 * reach.pixels()) {
                if (secondReach.line < firstReach.line) std::swap(first, second);
                fill(out.part(first), plan, context);
                fill(out.part(second), plan, context);
                return;
            }
        }
        const Tile radar = radar_->read(reach, context);
        const Tile heights = heights_.read(region, context);
        geocode(radar.view, quantity_, plan, heights.as<float>(), out.as<float>(), context.stream());
    }

    RasterPtr radar_;
    Quantity quantity_;
    MapPlacement placement_;
    MapHeights heights_;
};

/// The side of a map's block that spans no more radar lines than a strip has, so that two strips at most are held.
int blockSide(const MapPlacement& placement, const Context& context) {
    // Under this many lines, the cost of each block outweighs the memory that a smaller one saves.
    constexpr double fewestLines = 24;
    constexpr double largestSide = 512;
    const SceneGeometry& geometry = *placement.geometry;
    const double lines = std::max(fewestLines, static_cast<double>(context.stripPixels()) / geometry.size().samples);
    const double linesPerDiagonal = std::numbers::sqrt2 * placement.grid.pixelMetres() / geometry.spacing().line;
    return static_cast<int>(
        std::bit_floor(static_cast<unsigned>(std::clamp(lines / linesPerDiagonal, 1.0, largestSide))));
}

/// The blocks that show any of the rasters, by the first radar line that they need.
std::vector<Region> blocksInRadarOrder(const std::vector<RasterPtr>& rasters, const MapPlacement& placement,
                                       Context& context) {
    const auto solution = placement.solution(context);
    const int side = blockSide(placement, context);
    const Region map = Region::of(placement.grid.size);
    std::vector<std::pair<int, Region>> byFirstLine;
    for (int line = 0; line < map.lines; line += side) {
        for (int sample = 0; sample < map.samples; sample += side) {
            const Region block = map.intersected({line, sample, side, side});
            const Region reach = geocodingReach(solution->radar, block);
            const auto hasData = [&](const RasterPtr& raster) { return !raster->isBlank(reach); };
            if (!reach.empty() && std::ranges::any_of(rasters, hasData)) byFirstLine.emplace_back(reach.line, block);
        }
    }
    std::ranges::stable_sort(byFirstLine, {}, &std::pair<int, Region>::first);
    std::vector<Region> blocks;
    blocks.reserve(byFirstLine.size());
    for (const auto& [firstLine, block] : byFirstLine) blocks.push_back(block);
    return blocks;
}

}  // namespace

RasterPtr geocoded(const RasterPtr& radar, Quantity quantity, const std::shared_ptr<const SceneGeometry>& geometry,
                   const LatLonGrid& grid) {
    require(radar->size() == geometry->size(), "only a raster of the scene's size can be geocoded");
    require(!Region::of(grid.size).empty() && grid.latitudeStep > 0 && grid.longitudeStep > 0,
            "a map grid needs pixels, and steps above 0");
    return std::make_shared<GeocodedRaster>(radar, quantity, MapPlacement(geometry, grid));
}

GeocodingPass planGeocodingPass(const std::vector<RadarBand>& bands,
                                const std::shared_ptr<const SceneGeometry>& geometry, const LatLonGrid& grid,
                                Context& context) {
    std::vector<RasterPtr> rasters;
    rasters.reserve(bands.size());
    for (const RadarBand& band : bands) rasters.push_back(band.raster);
    // The bands share their strips, so that what several are made from is computed once.
    const std::vector<Region> strips = stripsOf(rasters, Region::of(geometry->size()), context);
    GeocodingPass pass;
    for (const RadarBand& band : bands)
        pass.maps.push_back(geocoded(slidingWindow(band.raster, strips), band.quantity, geometry, grid));
    pass.blocks = blocksInRadarOrder(rasters, MapPlacement(geometry, grid), context);
    return pass;
}

}  // namespace burstlens
