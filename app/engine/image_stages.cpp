#include "app/engine/image_stages.h"

#include <algorithm>
#include <span>

#include "app/engine/stage.h"

namespace burstlens {
namespace {

/// The pixels that a region's warp reads. A homography keeps straight edges, so the corners bound them.
Region footprint(Region region, const Homography& toRaster, Region bounds) {
    Point least{1e9, 1e9};
    Point most{-1e9, -1e9};
    for (const double y : {region.line, region.endLine() - 1}) {
        for (const double x : {region.sample, region.endSample() - 1}) {
            const Point p = transformed(toRaster, {x, y});
            if (!(std::abs(p.x) + std::abs(p.y) < 1e9)) return bounds;
            least = {std::min(least.x, p.x), std::min(least.y, p.y)};
            most = {std::max(most.x, p.x), std::max(most.y, p.y)};
        }
    }
    return Region{static_cast<int>(least.y), static_cast<int>(least.x), static_cast<int>(most.y - least.y),
                  static_cast<int>(most.x - least.x)}
        .grown({3, 3});
}

RasterPtr warpStage(const StageInput& input, const Homography& toRaster, Size size, Interpolation how) {
    const auto compute = [=](std::span<const Tile> in, AnyView out, Stream& stream) {
        warp(in[0].as<float>(), toRaster, how, out.as<float>(), stream);
    };
    return makeStage({.name = makeKey("warp", toRaster, how),
                      .size = size,
                      .inputs = {input},
                      .compute = compute,
                      .seams = std::vector<int>()});
}

}  // namespace

RasterPtr mixed(const std::vector<RasterPtr>& rasters, const Mix& how) {
    std::vector<StageInput> inputs;
    for (const RasterPtr& raster : rasters) inputs.push_back(StageInput::around(raster));
    const auto compute = [how](std::span<const Tile> in, AnyView out, Stream& stream) {
        std::array<View<const float>, 3> views;
        for (std::size_t i = 0; i < in.size(); ++i) views.at(i) = in[i].as<float>();
        mix(views, how, out.as<float>(), stream);
    };
    return makeStage(
        {.name = makeKey("mix", how), .size = rasters.at(0)->size(), .inputs = inputs, .compute = compute});
}

RasterPtr difference(const RasterPtr& minuend, const RasterPtr& subtrahend) {
    return mixed({minuend, subtrahend}, {{1, -1}});
}
RasterPtr weightedSum(std::vector<RasterPtr> rasters, std::vector<float> weights) {
    // In a tree, so that only a few tiles are held at a time.
    Mix how;
    std::vector<RasterPtr> sums;
    for (std::size_t first = 0; first < rasters.size(); first += how.weights.size()) {
        const std::span some = std::span(rasters).subspan(first, std::min(how.weights.size(), rasters.size() - first));
        std::ranges::copy(std::span(weights).subspan(first, some.size()), how.weights.begin());
        sums.push_back(mixed({some.begin(), some.end()}, how));
    }
    return sums.size() == 1 ? sums[0] : weightedSum(sums, std::vector(sums.size(), 1.0F));
}

RasterPtr withoutZeros(const RasterPtr& raster) {
    return quantityOf(raster, Quantity::Value, quantityOf(raster, Quantity::Amplitude));
}

RasterPtr filled(const RasterPtr& raster, float value) { return mixed({raster}, {.fill = value}); }
RasterPtr validityOf(const RasterPtr& raster) { return mixed({raster}, {{0}, 1, 0}); }

RasterPtr warped(const RasterPtr& raster, const Homography& toRaster, Size size, Interpolation how) {
    return warpStage(
        {raster, [toRaster, bounds = raster->bounds()](Region region) { return footprint(region, toRaster, bounds); }},
        toRaster, size, how);
}

RasterPtr oriented(const RasterPtr& raster, int orientation) {
    if (orientation < 2 || orientation > 8) return raster;
    const Size stored = raster->size();
    const bool transposed = orientation >= 5;
    const bool mirrorsX = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool mirrorsY = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Homography toStored{0, 0, mirrorsX ? stored.samples - 1.0 : 0, 0, 0, mirrorsY ? stored.lines - 1.0 : 0, 0, 0, 1};
    toStored[transposed ? 1 : 0] = mirrorsX ? -1 : 1;
    toStored[transposed ? 3 : 4] = mirrorsY ? -1 : 1;
    // Such files decode only from their top, so they are read once, whole.
    return warpStage({raster, [stored](Region) { return Region::of(stored); }}, toStored,
                     transposed ? Size{stored.samples, stored.lines} : stored, Interpolation::Nearest);
}

RasterPtr polygonMask(const std::vector<Point>& corners, Size size) {
    const auto compute = [corners](std::span<const Tile>, AnyView out, Stream& stream) {
        fillPolygon(corners, out.as<float>(), stream);
    };
    return makeStage(
        {.name = makeKey("polygon", corners), .size = size, .compute = compute, .seams = std::vector<int>()});
}

}  // namespace burstlens
