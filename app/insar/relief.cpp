#include "app/insar/relief.h"

#include <numbers>

#include "app/engine/cached_raster.h"
#include "app/engine/context.h"
#include "app/engine/stage.h"
#include "app/geometry/field_fit.h"
#include "app/geometry/scene_geometry.h"
#include "gpu/interferogram/interferogram.h"
#include "gpu/tops/tops.h"

namespace burstlens::insar {
namespace {

/// Gentle hills would hardly show at their true slopes.
constexpr double reliefExaggeration = 2.5;

/// The DEM's height at the centre of each pixel. It takes no pass over the scene's own, finer pixels.
class GridHeights : public CachedRaster {
public:
    GridHeights(const Grid& grid, Size size)
        : CachedRaster(size, SampleType::Float32, makeKey("grid heights", grid, size)), grid_(*grid.radar()) {}

    void prefetch(Region, Context&) const override {}
    bool seeksCheaply() const override { return true; }

private:
    /// From the raster's pixels to the DEM's posts, at nodes about a kilometre apart.
    PositionField solve() const {
        const SceneGeometry& geometry = *grid_.geometry;
        const Terrain& terrain = *geometry.terrain();
        const Size step{divideUp(64, grid_.looks.lines), divideUp(256, grid_.looks.samples)};
        return fitField(size(), step, {terrain.range.low - 50, terrain.range.high + 50},
                        [&](const std::vector<Position>& pixels, double height) {
                            std::vector<GeoPoint> ground;
                            for (const Position& pixel : pixels)
                                ground.push_back(geometry.toGround(
                                    {(pixel.line + 0.5) * grid_.looks.lines - 0.5 + grid_.skipped.lines,
                                     (pixel.sample + 0.5) * grid_.looks.samples - 0.5 + grid_.skipped.samples},
                                    height));
                            return terrain.placesOf(ground);
                        });
    }

    Finish produce(const Tile& out, Context& context) const override {
        const Terrain& terrain = *grid_.geometry->terrain();
        const auto field = context.remember(makeKey("field", key()), [this] { return solve(); });
        const Tile posts = terrain.raster->read(terrain.raster->bounds(), context);
        terrainHeights(*field, posts.as<float>(), terrain.range, out.as<float>(), context.stream());
        return nullptr;
    }

    RadarGrid grid_;
};

Lighting lightFromNorthWest(const RadarGrid& grid, PixelSpacing spacing) {
    const SceneGeometry& geometry = *grid.geometry;
    const Position middle{geometry.size().lines / 2.0, geometry.size().samples / 2.0};
    const GeoPoint centre = geometry.toGround(middle, 0);
    const auto towardsLight = [&](Position pixel) {
        const GeoPoint other = geometry.toGround(pixel, 0);
        const double north = other.latitude - centre.latitude;
        const double west = (centre.longitude - other.longitude) * std::cos(centre.latitude * std::numbers::pi / 180);
        return reliefExaggeration * (north + west) / std::hypot(north, west) / std::numbers::sqrt2;
    };
    return {static_cast<float>(towardsLight({middle.line + 10, middle.sample}) / spacing.line),
            static_cast<float>(towardsLight({middle.line, middle.sample + 100}) / spacing.sample)};
}

}  // namespace

RasterPtr shadedRelief(const Grid& grid, Size size) {
    if (grid.radar() == nullptr || !grid.radar()->geometry->terrain()) return nullptr;
    const Lighting lighting = lightFromNorthWest(*grid.radar(), grid.spacing.value());
    const auto compute = [lighting](std::span<const Tile> in, AnyView out, Stream& stream) {
        shadeRelief(in[0].as<float>(), lighting, out.as<float>(), stream);
    };
    return makeStage({.name = makeKey("relief", lighting),
                      .size = size,
                      .inputs = {StageInput::around(std::make_shared<GridHeights>(grid, size), {1, 1})},
                      .compute = compute});
}

}  // namespace burstlens::insar
