#include "app/geometry/segment_layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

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
    if (segment > 0) shown.first = std::max(shown.first, seamAfter(segment - 1));
    if (segment + 1 < segments.size()) shown.end = std::min(shown.end, seamAfter(segment));
    return shown;
}

RasterPtr SegmentLayout::join(const std::vector<RasterPtr>& rasters) const {
    std::vector<MosaicPiece> pieces;
    for (std::size_t index = 0; index < segments.size(); ++index) {
        const LineRange shown = shownLines(index);
        const int top = shown.first - segments[index].sceneLine;
        if (shown.count() > 0)
            pieces.push_back(
                {rasters[index], rasters[index]->bounds().withLines(top, top + shown.count()), shown.first});
    }
    return makeMosaic(size, std::move(pieces));
}

std::string SegmentLayout::nameOf(const Overlap& overlap) const {
    return fmt::format("{}-{}", segments[overlap.earlier].number, segments[overlap.earlier + 1].number);
}

}  // namespace burstlens
