#include "app/insar/geocoding.h"

#include <fmt/format.h>

#include <numbers>

#include "app/engine/cached_raster.h"
#include "app/engine/context.h"
#include "app/engine/strips.h"

namespace burstlens::insar {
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
                          grid.west, grid.latitudeStep, grid.longitudeStep)) {
        require(!Region::of(grid.size).empty() && grid.latitudeStep > 0 && grid.longitudeStep > 0,
                "a map grid needs pixels, and steps above 0");
    }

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
std::pair<Region, Region> halve(Region region) {
    Region first = region;
    if (region.lines >= region.samples) {
        first.lines /= 2;
        return {first, region.withLines(first.endLine(), region.endLine())};
    }
    first.samples /= 2;
    return {first, {region.line, first.endSample(), region.lines, region.samples - first.samples}};
}

/// One band of the radar image under a map grid.
struct MapBand {
    RasterPtr radar;
    Quantity quantity;
    MapPlacement placement;

    std::string key() const {
        return fmt::format("geocoded {} on {} ({})", static_cast<int>(quantity), placement.key, radar->key());
    }

    /// Works in parts that each need no more of the radar image than a strip has. `heights` covers `out`.
    void fill(const Tile& out, const Tile& heights, Context& context) const {
        const auto solution = placement.solution(context);
        const Geocoding& plan = solution->radar;
        const Region region = out.view.region;
        const Region reach = geocodingReach(plan, region);
        if (reach.empty() || radar->isBlank(reach)) return fillWithNoData(out.view, context.stream());
        if (reach.pixels() > context.stripPixels() && region.pixels() > 1) {
            auto [first, second] = halve(region);
            const Region firstReach = geocodingReach(plan, first);
            const Region secondReach = geocodingReach(plan, second);
            // The range of heights sets a least reach, which no cut gets under.
            if (10 * std::min(firstReach.pixels(), secondReach.pixels()) < 9 * reach.pixels()) {
                if (secondReach.line < firstReach.line) std::swap(first, second);
                fill(out.part(first), heights, context);
                fill(out.part(second), heights, context);
                return;
            }
        }
        const Tile pixels = radar->read(reach, context);
        geocode(pixels.view, quantity, plan, heights.as<float>(), out.as<float>(), context.stream());
    }
};

/// Not made by `makeStage`, which cuts large regions into strips: a thin strip of a map still needs a tall part of the
/// radar image.
class CachedMap : public CachedRaster {
public:
    explicit CachedMap(const MapBand& band)
        : CachedRaster(band.placement.grid.size, SampleType::Float32, band.key()),
          band_(band),
          heights_(band.placement) {}

    void prefetch(Region, Context&) const override {}
    bool seeksCheaply() const override { return band_.radar->seeksCheaply(); }

    std::int64_t pixelsPerPixel() const override {
        const PixelSpacing spacing = band_.placement.geometry->spacing();
        const double metres = band_.placement.grid.pixelMetres();
        return std::max<std::int64_t>(1, std::llround(metres * metres / (spacing.line * spacing.sample))) *
               band_.radar->pixelsPerPixel();
    }

private:
    Finish produce(const Tile& out, Context& context) const override {
        band_.fill(out, heights_.read(out.view.region, context), context);
        return nullptr;
    }

    MapBand band_;
    MapHeights heights_;
};

/// A map for one pass. Its blocks are many and each is read once, so they stay out of the cache, which they would slow.
class UncachedMap : public Raster {
public:
    /// The bands of a pass share `blockHeights`, which holds the heights of the block last read.
    UncachedMap(const MapBand& band, std::shared_ptr<Tile> blockHeights)
        : Raster(band.placement.grid.size, SampleType::Float32, band.key()),
          band_(band),
          blockHeights_(std::move(blockHeights)) {}

    Tile read(Region region, Context& context) const override {
        require(!region.empty() && bounds().contains(region), "the region lies outside the raster");
        if (blockHeights_->view.region != region) {
            const Tile heights = context.cache().allocate(region, SampleType::Float32, context.stream());
            mapHeights(band_.placement.solution(context)->ground, heights.as<float>(), context.stream());
            *blockHeights_ = heights;
        }
        Tile out = context.cache().allocate(region, SampleType::Float32, context.stream());
        band_.fill(out, *blockHeights_, context);
        return out;
    }

    void prefetch(Region, Context&) const override {}
    bool seeksCheaply() const override { return false; }

private:
    MapBand band_;
    std::shared_ptr<Tile> blockHeights_;
};

/// The side of a map's block that spans about as many radar lines as a strip has, so that few strips are held.
int blockSide(const MapPlacement& placement, const Context& context) {
    // Under this many lines, the cost of each block outweighs the memory that a smaller one saves.
    constexpr double fewestLines = 24;
    constexpr double largestSide = 512;
    const SceneGeometry& geometry = *placement.geometry;
    const double lines = std::max(fewestLines, static_cast<double>(context.stripPixels()) / geometry.size().samples);
    const double linesPerDiagonal = std::numbers::sqrt2 * placement.grid.pixelMetres() / geometry.spacing().line;
    return static_cast<int>(std::lround(std::clamp(lines / linesPerDiagonal, 1.0, largestSide)));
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
    return std::make_shared<CachedMap>(MapBand{radar, quantity, MapPlacement(geometry, grid)});
}

GeocodingPass planGeocodingPass(const std::vector<RadarBand>& bands,
                                const std::shared_ptr<const SceneGeometry>& geometry, const LatLonGrid& grid,
                                Context& context) {
    std::vector<RasterPtr> rasters;
    rasters.reserve(bands.size());
    for (const RadarBand& band : bands) rasters.push_back(band.raster);
    // The bands share their strips, so that what several are made from is computed once.
    const std::vector<Region> strips = stripsOf(rasters, Region::of(geometry->size()), context);
    const MapPlacement placement(geometry, grid);
    const auto blockHeights = std::make_shared<Tile>(Tile::empty(SampleType::Float32));
    GeocodingPass pass;
    for (const RadarBand& band : bands) {
        require(band.raster->size() == geometry->size(), "only a raster of the scene's size can be geocoded");
        const MapBand windowed{slidingWindow(band.raster, strips, band.onStrip), band.quantity, placement};
        pass.maps.push_back(std::make_shared<UncachedMap>(windowed, blockHeights));
    }
    pass.blocks = blocksInRadarOrder(rasters, placement, context);
    return pass;
}

}  // namespace burstlens::insar
