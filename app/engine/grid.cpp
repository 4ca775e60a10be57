#include "app/engine/grid.h"

#include "app/engine/stage.h"
#include "gpu/tops/tops.h"

namespace burstlens {
namespace {

void scaleDown(std::vector<ControlPoint>& points, Size looks) {
    for (ControlPoint& point : points) {
        point.line /= looks.lines;
        point.sample /= looks.samples;
    }
}

void coarsen(PixelGrid& grid, Size looks) {
    scaleDown(grid.controlPoints, looks);
    if (looks != Size{1, 1}) grid.rpc.clear();
}

void coarsen(RadarGrid& grid, Size looks) {
    scaleDown(grid.controlPoints, looks);
    grid.looks = {grid.looks.lines * looks.lines, grid.looks.samples * looks.samples};
}

void coarsen(MapGrid& grid, Size looks) {
    for (const int index : {1, 4}) grid.transform.at(index) *= looks.samples;
    for (const int index : {2, 5}) grid.transform.at(index) *= looks.lines;
}

void moveOrigin(std::vector<ControlPoint>& points, Region region) {
    for (ControlPoint& point : points) {
        point.line -= region.line;
        point.sample -= region.sample;
    }
}

void moveOrigin(PixelGrid& grid, Region region) {
    moveOrigin(grid.controlPoints, region);
    grid.rpc.clear();
}

void moveOrigin(RadarGrid& grid, Region region) {
    moveOrigin(grid.controlPoints, region);
    grid.skipped.lines += region.line * grid.looks.lines;
    grid.skipped.samples += region.sample * grid.looks.samples;
}

void moveOrigin(MapGrid& grid, Region region) {
    std::array<double, 6>& transform = grid.transform;
    transform[0] += region.sample * transform[1] + region.line * transform[2];
    transform[3] += region.sample * transform[4] + region.line * transform[5];
}

}  // namespace

std::vector<ControlPoint> Grid::controlPoints() const {
    if (pixels() != nullptr) return pixels()->controlPoints;
    if (radar() != nullptr) return radar()->controlPoints;
    return {};
}

std::string Grid::crs() const {
    if (pixels() != nullptr) return pixels()->crs;
    if (map() != nullptr) return map()->crs;
    return "EPSG:4326";
}

Grid Grid::inBlocks(Size looks) const {
    Grid blocks{.kind = kind};
    std::visit([looks](auto& grid) { coarsen(grid, looks); }, blocks.kind);
    if (spacing) blocks.spacing = {spacing->line * looks.lines, spacing->sample * looks.samples};
    if (locate) {
        blocks.locate = [fine = locate, looks](double line, double sample) {
            return fine((line + 0.5) * looks.lines - 0.5, (sample + 0.5) * looks.samples - 0.5);
        };
    }
    if (find) {
        blocks.find = [fine = find, looks](GeoPoint place) {
            std::optional<Position> pixel = fine(place);
            if (pixel) pixel = {(pixel->line + 0.5) / looks.lines - 0.5, (pixel->sample + 0.5) / looks.samples - 0.5};
            return pixel;
        };
    }
    return blocks;
}

Grid Grid::cropped(Region region) const {
    Grid part{.kind = kind, .spacing = spacing};
    std::visit([region](auto& grid) { moveOrigin(grid, region); }, part.kind);
    if (locate)
        part.locate = [whole = locate, region](double line, double sample) {
            return whole(line + region.line, sample + region.sample);
        };
    if (find) {
        part.find = [whole = find, region](GeoPoint place) {
            std::optional<Position> pixel = whole(place);
            if (pixel) pixel = {pixel->line - region.line, pixel->sample - region.sample};
            return pixel;
        };
    }
    return part;
}

std::string Grid::key() const {
    if (map() != nullptr) return makeKey("map grid", *map());
    if (radar() != nullptr) return makeKey("radar grid", radar()->geometryKey, radar()->looks, radar()->skipped);
    return makeKey("pixel grid", pixels()->controlPoints, pixels()->crs);
}

Field Field::averaged(Size looks) const {
    return {burstlens::averaged(raster, quantity, looks), grid.inBlocks(looks), quantity, unit};
}

}  // namespace burstlens
