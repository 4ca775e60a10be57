#include "app/insar/patch_offsets.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include "app/engine/stage.h"
#include "app/insar/quick_offset.h"

namespace burstlens::insar {
namespace {

constexpr int mostPatchesAlong = 20;
constexpr int smallestPatchSide = 16;

/// The first pixels of patches that are spread evenly along one axis.
std::vector<int> spreadPatches(int first, int count, int side) {
    const int patches = std::min(mostPatchesAlong, count / side);
    std::vector<int> starts;
    for (int index = 0; index < patches; ++index)
        starts.push_back(first + static_cast<int>((2 * std::int64_t{index} + 1) * count / (2 * std::int64_t{patches})) -
                         side / 2);
    return starts;
}

/// The windows around a row of patches, one below the other, with no-data beyond the image.
Tile gatherWindows(const RasterPtr& image, int line, const std::vector<int>& samples, int side, Context& context) {
    const auto windowAt = [&](int sample) { return Region{line, sample, side, side}.grown({side / 2, side / 2}); };
    const Tile column =
        Tile::allocate({0, 0, 2 * side * static_cast<int>(samples.size()), 2 * side}, image->type(), context.stream());
    fillWithNoData(column.view, context.stream());
    int top = 0;
    for (const int sample : samples) {
        const Region window = windowAt(sample);
        const Tile pixels = image->read(window.intersected(image->bounds()), context);
        copyPixels(pixels.view.moved(top - window.line, -window.sample), column.view, context.stream());
        top += window.lines;
    }
    return column;
}

PatchGrid correlateGrid(const RasterPtr& reference, const RasterPtr& secondary, int side, Context& context) {
    const std::optional<Position> coarse = coarseOffset(reference, secondary, context);
    const auto down = static_cast<int>(std::lround(coarse.value_or(Position()).line));
    const auto across = static_cast<int>(std::lround(coarse.value_or(Position()).sample));
    const Region common = reference->bounds().intersected(secondary->bounds().moved(-down, -across));
    PatchGrid grid{.side = std::min({side, common.lines, common.samples}) / 2 * 2,
                   .wholeImagesCorrelate = coarse.has_value()};
    if (grid.side < smallestPatchSide) return grid;

    const auto asFloats = [](const RasterPtr& image) { return isComplex(image->type()) ? asCFloat32(image) : image; };
    const std::vector<int> samples = spreadPatches(common.sample, common.samples, grid.side);
    std::vector<int> partners = samples;
    for (int& sample : partners) sample += across;
    const double half = (grid.side - 1) / 2.0;
    for (const int line : spreadPatches(common.line, common.lines, grid.side)) {
        context.checkpoint({"Correlating patches", 1.0 * (line - common.line) / common.lines});
        const Tile own = gatherWindows(asFloats(reference), line, samples, grid.side, context);
        const Tile other = gatherWindows(asFloats(secondary), line + down, partners, grid.side, context);
        std::vector<PatchOffset> row = correlatePatches(own.view, other.view, context.stream());
        for (std::size_t index = 0; index < row.size(); ++index) {
            row[index].offset = {row[index].offset.line + down, row[index].offset.sample + across};
            grid.patches.push_back({{line + half, samples[index] + half}, row[index]});
        }
    }
    return grid;
}

}  // namespace

std::shared_ptr<const PatchGrid> measurePatches(const RasterPtr& reference, const RasterPtr& secondary, int side,
                                                Context& context) {
    return context.remember(makeKey("patch offsets", reference, secondary, side),
                            [&] { return correlateGrid(reference, secondary, side, context); });
}

}  // namespace burstlens::insar
