#include "app/insar/map_placement.h"

#include "app/geometry/field_fit.h"

namespace burstlens::insar {
namespace {

/// Makes a plan count in blocks of `looks` from the pixel `skipped`, in an image of `size` blocks.
void recount(Geocoding& plan, Size skipped, Size looks, Size size) {
    const auto inBlocks = [looks](Position step) {
        return Position{step.line / looks.lines, step.sample / looks.samples};
    };
    for (FieldNode& node : plan.field.values) {
        const Position edge =
            inBlocks({node.flat.line - skipped.lines + 0.5, node.flat.sample - skipped.samples + 0.5});
        node = {{edge.line - 0.5, edge.sample - 0.5}, inBlocks(node.slope), inBlocks(node.curve)};
    }

    const int lines = plan.image().lines;
    for (BurstLines& burst : plan.bursts) {
        burst.end = burst.end == lines ? size.lines
                                       : std::min(size.lines, firstBlockFrom(burst.end - skipped.lines, looks.lines));
        burst.offset /= static_cast<float>(looks.lines);
    }
    for (SwathSamples& swath : plan.swaths) {
        swath.end = swath.end == plan.samples
                        ? size.samples
                        : std::min(size.samples, firstBlockFrom(swath.end - skipped.samples, looks.samples));
        swath.offset /= static_cast<float>(looks.samples);
    }
    plan.samples = size.samples;
}

/// For a raster that its file ties to the ground, whatever the ground's height.
MapSolution solveOnLevel(const Grid& grid, Size raster, const MapSheet& sheet) {
    // Projections differ so smoothly that this many nodes a side follow them to a hundredth of a pixel.
    constexpr int nodes = 256;
    const int side = divideUp(std::max(sheet.size.lines, sheet.size.samples), nodes);
    const PositionField field = fitField(sheet.size, {side, side}, {0, 0}, [&](std::vector<Position> pixels, double) {
        for (Position& pixel : pixels) {
            const std::optional<GeoPoint> place = sheet.grid.locate(pixel.line, pixel.sample);
            pixel = (place ? grid.find(*place) : std::nullopt).value_or(Position{noData, noData});
        }
        return pixels;
    });
    const Tile level = Tile::onHost({0, 0, 1, 1}, SampleType::Float32);
    level.as<float>().at(0, 0) = 0;
    return {.ground = {.field = field, .posts = level, .heights = {0, 0}},
            .radar = {.field = field, .heights = {0, 0}, .bursts = {{.end = raster.lines}}, .samples = raster.samples}};
}

}  // namespace

MapPlacement MapPlacement::onSheet(const Grid& grid, Size raster, const MapSheet& sheet, double nodeMetres) {
    const auto solve = [=](Context& context) {
        const RadarGrid* radar = grid.radar();
        if (radar == nullptr) return solveOnLevel(grid, raster, sheet);
        // Other looks of the same scene need no new solution.
        MapSolution solution =
            *context.remember(makeKey("scene on map", radar->geometry, sheet.grid, sheet.size, nodeMetres),
                              [&] { return radar->geometry->solve(sheet, nodeMetres); });
        recount(solution.radar, radar->skipped, radar->looks, raster);
        return solution;
    };
    return {sheet.size, makeKey("map", grid, raster, sheet.grid, sheet.size, nodeMetres), solve};
}

MapPlacement MapPlacement::onScreen(Viewport viewport, Size screen) const {
    const auto solveView = [whole = *this, viewport, screen](Context& context) {
        constexpr Size step{32, 32};
        const auto solved = whole.solution(context);
        const auto inView = [&](const PositionField& field, Range heights) {
            return fitField(
                screen, step, {heights.low - 50, heights.high + 50}, [&](std::vector<Position> pixels, double height) {
                    for (Position& pixel : pixels)
                        pixel =
                            field.at(viewport.line + (pixel.line + 0.5) * viewport.linesPerPixel - 0.5,
                                     viewport.sample + (pixel.sample + 0.5) * viewport.samplesPerPixel - 0.5, height);
                    return pixels;
                });
        };
        const HeightModel& ground = solved->ground;
        const Geocoding& radar = solved->radar;
        return MapSolution{
            {inView(ground.field, ground.heights), ground.posts, ground.heights},
            {inView(radar.field, radar.heights), radar.heights, radar.bursts, radar.samples, radar.swaths},
            solved->dem};
    };
    return {screen, makeKey("map in view", key, viewport, screen), solveView};
}

MapPlacement MapPlacement::overBlocks(Size looks) const {
    const auto solveBlocks = [fine = *this, looks](Context& context) {
        MapSolution solved = *fine.solution(context);
        recount(solved.radar, {}, looks, solved.radar.image().inBlocks(looks).size());
        return solved;
    };
    return {size, makeKey("map over blocks", key, looks), solveBlocks};
}

}  // namespace burstlens::insar
