#include "app/engine/grid.h"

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
    return blocks;
}

}  // namespace burstlens
