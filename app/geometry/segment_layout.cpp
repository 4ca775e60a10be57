#include "app/geometry/segment_layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "app/engine/mosaic.h"

namespace burstlens {

double AlongRange::at(double share) const {
    if (values.size() == 1) return values[0];
    const double position = share * static_cast<double>(values.size() - 1);
    const auto index = std::min(static_cast<std::size_t>(std::max(0.0, position)), values.size() - 2);
    return std::lerp(values[index], values[index + 1], position - static_cast<double>(index));
}

SegmentLayout SegmentLayout::ofWholeImage(Size size, const Sampling& sampling) {
    return {.size = size, .segments = {{.lines = size.lines, .valid = {0, size.lines}, .sampling = sampling}}};
}

LineRange SegmentLayout::commonLines(std::size_t earlier) const {
    const Placement& first = segments[earlier];
    const Placement& second = segments[earlier + 1];
    return {std::max(first.sceneLine + first.valid.first, second.sceneLine + second.valid.first),
            std::min(first.sceneLine + first.valid.end, second.sceneLine + second.valid.end)};
}

int SegmentLayout::seamAfter(std::size_t segment) const {
    const LineRange common = commonLines(segment);
    return (common.first + common.end) / 2;
}

LineRange SegmentLayout::shownLines(std::size_t segment) const {
    LineRange shown{segments[segment].sceneLine, segments[segment].sceneLine + segments[segment].lines};
    const auto isNeighbour = [&](std::size_t other) { return segments[other].swath == segments[segment].swath; };
    if (segment > 0 && isNeighbour(segment - 1)) shown.first = std::max(shown.first, seamAfter(segment - 1));
    if (segment + 1 < segments.size() && isNeighbour(segment + 1)) shown.end = std::min(shown.end, seamAfter(segment));
    return shown;
}

SwathColumns SegmentLayout::columnsOf(std::size_t segment) const {
    if (swaths.empty()) return {.samples = size.samples, .endShown = size.samples};
    return swaths.at(segments[segment].swath);
}

Region SegmentLayout::shownRegion(std::size_t segment) const {
    const LineRange lines = shownLines(segment);
    const SwathColumns columns = columnsOf(segment);
    return Region{lines.first, columns.firstShown, lines.count(), columns.endShown - columns.firstShown}
        .intersected({lines.first, columns.sceneSample, lines.count(), columns.samples})
        .intersected(Region::of(size));
}

Region SegmentLayout::placeOf(const Overlap& overlap) const {
    const SwathColumns columns = columnsOf(overlap.earlier);
    return {overlap.sceneLines.first, columns.sceneSample, overlap.sceneLines.count(), columns.samples};
}

std::optional<std::size_t> SegmentLayout::segmentAt(int line, int sample) const {
    for (std::size_t index = 0; index < segments.size(); ++index) {
        if (shownRegion(index).contains(line, sample)) return index;
    }
    return std::nullopt;
}

SegmentLayout SegmentLayout::only(const std::vector<std::size_t>& kept) const {
    SegmentLayout part{.size = size, .lineInterval = lineInterval};
    for (std::size_t at = 0; at < kept.size(); ++at) {
        if (at == 0 || segments[kept[at]].swath != segments[kept[at - 1]].swath)
            part.swaths.push_back(columnsOf(kept[at]));
        part.segments.push_back(segments[kept[at]]);
        part.segments.back().swath = part.swaths.size() - 1;

        const auto overlap = std::ranges::find(overlaps, kept[at], &Overlap::earlier);
        if (overlap != overlaps.end() && at + 1 < kept.size() && kept[at + 1] == kept[at] + 1)
            part.overlaps.emplace_back(*overlap).earlier = at;
    }
    return part;
}

SegmentLayout SegmentLayout::cropped(Region region) const {
    SegmentLayout part = *this;
    part.size = region.size();
    if (swaths.empty()) part.swaths = {columnsOf(0)};
    for (SwathColumns& swath : part.swaths) {
        for (int* sample : {&swath.sceneSample, &swath.firstShown, &swath.endShown}) *sample -= region.sample;
    }
    for (Placement& segment : part.segments) segment.sceneLine -= region.line;
    for (Overlap& overlap : part.overlaps)
        overlap.sceneLines = {overlap.sceneLines.first - region.line, overlap.sceneLines.end - region.line};
    return part;
}

RasterPtr SegmentLayout::join(const std::vector<RasterPtr>& rasters) const {
    std::vector<MosaicPiece> pieces;
    for (std::size_t index = 0; index < segments.size(); ++index) {
        const Region shown = shownRegion(index);
        pieces.push_back({rasters[index], shown.moved(-segments[index].sceneLine, -columnsOf(index).sceneSample),
                          shown.line, shown.sample});
    }
    return makeMosaic(size, std::move(pieces));
}

std::string SegmentLayout::nameOf(const Overlap& overlap) const {
    return fmt::format("{}{}-{}", isFrame() ? columnsOf(overlap.earlier).name + ' ' : "",
                       segments[overlap.earlier].number, segments[overlap.earlier + 1].number);
}

}  // namespace burstlens
