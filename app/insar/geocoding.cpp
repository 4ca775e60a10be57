#include "app/insar/geocoding.h"

#include <fmt/format.h>

#include <bit>
#include <numbers>

#include "app/engine/cached_raster.h"
#include "app/engine/context.h"
#include "app/engine/layer.h"
#include "app/engine/strips.h"
#include "app/insar/map_placement.h"

namespace burstlens::insar {
namespace {

/// The nodes of an exported map, and those of one on screen, which miss the slant range by half a metre.
constexpr double exportNodeMetres = 500;
constexpr double screenNodeMetres = 2000;

/// A card that has room keeps the DEM. Otherwise the posts under each part of the map go to it anew.
void fillHeights(const MapSolution& solution, const Tile& out, Context& context) {
    const RasterPtr& dem = solution.dem;
    const bool keepsDem = dem && context.device().isCuda() && context.keepsTiles() &&
                          dem->size().pixels() * bytesOf(dem->type()) < context.cache().budget() / 4;
    const Tile posts = keepsDem ? dem->read(dem->bounds(), context) : Tile::empty(SampleType::Float32);
    mapHeights(solution.ground, posts.as<float>(), out.as<float>(), context.stream());
}

class MapHeights : public CachedRaster {
public:
    explicit MapHeights(const MapPlacement& placement)
        : CachedRaster(placement.size, SampleType::Float32, "heights of " + placement.key), placement_(placement) {}

    void prefetch(Region, Context&) const override {}
    bool seeksCheaply() const override { return true; }

private:
    Finish produce(const Tile& out, Context& context) const override {
        fillHeights(*placement_.solution(context), out, context);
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

    /// The most radar pixels that are read at once, and the blocks that a read is widened to.
    std::int64_t (*mostPixels)(const Context&) = [](const Context& context) { return context.stripPixels(); };
    Size readBlock{1, 1};

    std::string key() const { return makeKey("geocoded", quantity, placement.key, radar); }

    /// Works in parts that each need no more of the radar image than a strip has. `heights` covers `out`.
    void fill(const Tile& out, const Tile& heights, Context& context) const {
        const auto solution = placement.solution(context);
        const Geocoding& plan = solution->radar;
        const Region region = out.view.region;
        const Region reach = geocodingReach(plan, region);
        if (reach.empty() || radar->isBlank(reach)) return fillWithNoData(out.view, context.stream());
        if (reach.pixels() > mostPixels(context) && region.pixels() > 1) {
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
        const Tile pixels =
            radar->read(reach.inBlocks(readBlock).inPixels(readBlock).intersected(radar->bounds()), context);
        geocode(pixels.view, quantity, plan, heights.as<float>(), out.as<float>(), context.stream());
    }
};

/// Not made by `makeStage`, which cuts large regions into strips: a thin strip of a map still needs a tall part of the
/// radar image.
class CachedMap : public CachedRaster {
public:
    CachedMap(const MapBand& band, const MapPlacement& ground)
        : CachedRaster(band.placement.size, SampleType::Float32, band.key()), band_(band), heights_(ground) {}

    void prefetch(Region, Context&) const override {}
    bool seeksCheaply() const override { return false; }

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
        : Raster(band.placement.size, SampleType::Float32, band.key()),
          band_(band),
          blockHeights_(std::move(blockHeights)) {}

    Tile read(Region region, Context& context) const override {
        require(!region.empty() && bounds().contains(region), "the region lies outside the raster");
        if (blockHeights_->view.region != region) {
            const Tile heights = context.cache().allocate(region, SampleType::Float32, context.stream());
            fillHeights(*band_.placement.solution(context), heights, context);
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
int blockSide(int samples, double linesPerMapPixel, const Context& context) {
    // Under this many lines, the cost of each block outweighs the memory that a smaller one saves.
    constexpr double fewestLines = 24;
    constexpr double largestSide = 512;

    const double lines = std::max(fewestLines, static_cast<double>(context.stripPixels()) / samples);
    const double linesPerDiagonal = std::numbers::sqrt2 * linesPerMapPixel;
    return static_cast<int>(std::lround(std::clamp(lines / linesPerDiagonal, 1.0, largestSide)));
}

/// The blocks that show any of the rasters, by the first radar line that they need.
std::vector<Region> blocksInRadarOrder(const std::vector<RasterPtr>& rasters, const MapPlacement& placement, int side,
                                       Context& context) {
    const auto solution = placement.solution(context);
    const Region map = Region::of(placement.size);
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

Layer geocodedForScreen(const Layer& layer, const MapSheet& sheet, Viewport viewport, Size screen) {
    const Grid grid = layer.channelGrid();
    const MapPlacement placement =
        MapPlacement::onSheet(grid, layer.colour.raster->size(), sheet, screenNodeMetres).onScreen(viewport, screen);

    const double metres = sheet.pixelMetres() * std::min(viewport.linesPerPixel, viewport.samplesPerPixel);
    const auto factorFor = [metres](double spacing, int looks) {
        return looks * static_cast<int>(
                           std::bit_floor(static_cast<unsigned>(std::clamp(metres / spacing / looks, 1.0, 4096.0))));
    };
    const Size blocks{factorFor(grid.spacing.value().line, layer.channelLooks().lines),
                      factorFor(grid.spacing.value().sample, layer.channelLooks().samples)};

    Layer map = layer;
    map.looks = {1, 1};
    map.covers.reset();
    for (const auto member : layerChannels) {
        LayerChannel& channel = map.*member;
        if (!channel.raster) continue;
        // One read for the whole view, so that no block is averaged twice, and a wide one, so that it holds a small
        // pan.
        const MapBand band{.radar = averaged(channel.raster, channel.quantity, blocks),
                           .quantity = channel.quantity,
                           .placement = placement.overBlocks(blocks),
                           .mostPixels = [](const Context& context) { return context.largestTilePixels(); },
                           .readBlock = {256, 256}};
        channel.raster = std::make_shared<CachedMap>(band, placement);
        channel.quantity = Quantity::Value;
    }
    return map;
}

GeocodingPass planGeocodingPass(const std::vector<RadarBand>& bands, const Grid& grid, const MapSheet& sheet,
                                Context& context) {
    const Size size = bands.at(0).raster->size();
    std::vector<RasterPtr> rasters;
    rasters.reserve(bands.size());
    for (const RadarBand& band : bands) rasters.push_back(band.raster);
    // The bands share their strips, so that what several are made from is computed once.
    const std::vector<Region> strips = stripsOf(rasters, Region::of(size), context);
    const MapPlacement placement = MapPlacement::onSheet(grid, size, sheet, exportNodeMetres);
    const auto blockHeights = std::make_shared<Tile>(Tile::empty(SampleType::Float32));
    GeocodingPass pass;
    for (const RadarBand& band : bands) {
        require(band.raster->size() == size, "the bands of a map must have one size");
        const MapBand windowed{slidingWindow(band.raster, strips, band.onStrip), band.quantity, placement};
        pass.maps.push_back(std::make_shared<UncachedMap>(windowed, blockHeights));
    }
    pass.blocks = blocksInRadarOrder(
        rasters, placement, blockSide(size.samples, sheet.pixelMetres() / grid.spacing.value().line, context), context);
    return pass;
}

}  // namespace burstlens::insar
