#include "app/insar/burst_choice.h"

#include <fmt/format.h>

#include "app/engine/file_error.h"
#include "app/geometry/scene_geometry.h"

namespace burstlens::insar {

BurstSpan BurstSpan::parse(const std::string& text) {
    const std::size_t dash = text.find('-');
    const auto first = parseInteger(text.substr(0, dash));
    const auto last = dash == std::string::npos ? first : parseInteger(text.substr(dash + 1));
    if (!first || !last || *first < 1 || *last < *first)
        throw InvalidArgument(
            fmt::format("--bursts takes a burst or a rising range, counted from 1, as in 2-4, not \"{}\"", text));
    return {*first, *last};
}

std::string BurstSpan::text() const {
    return last == first ? std::to_string(first) : fmt::format("{}-{}", first, last);
}

std::vector<std::size_t> SwathBursts::common() const {
    std::vector<std::size_t> chosen;
    for (std::size_t index = 0; index < swath->choice.bursts.size(); ++index) {
        if (span.holds(swath->choice.bursts[index])) chosen.push_back(index);
    }
    return chosen;
}

BurstLayout SwathBursts::layOut() const {
    std::vector<std::size_t> references;
    for (const std::size_t index : common()) references.push_back(swath->choice.bursts[index] - 1);
    return burstlens::layOut(swath->bursts(0), references);
}

BurstChoice chooseBursts(const std::vector<const MatchedSwath*>& swaths, const std::vector<BurstSpan>& spans,
                         const std::string& path) {
    if (spans.size() > 1 && spans.size() != swaths.size())
        throw FileError(path, fmt::format("--bursts has {} ranges, and needs one, or one for each of the {} swaths",
                                          spans.size(), swaths.size()));
    BurstChoice choice;
    for (const MatchedSwath* swath : swaths) {
        const BurstSpan all{swath->choice.bursts.front(), swath->choice.bursts.back()};
        const BurstSpan span = spans.empty() ? all : spans[choice.size() % spans.size()];
        if (span.last > std::ssize(swath->segments[0]))
            throw FileError(path, fmt::format("there is no burst {}; {} has {}", span.last, swath->choice.name,
                                              swath->segments[0].size()));
        if (choice.emplace_back(SwathBursts{swath, span}).common().empty())
            throw FileError(
                path, fmt::format("the pair has no burst in common among {}; it has {}", span.text(), all.text()));
    }
    return choice;
}

FrameLayout layOutChoice(const BurstChoice& choice) {
    std::vector<BurstLayout> layouts;
    for (const SwathBursts& bursts : choice) layouts.push_back(bursts.layOut());
    return layOutFrame(layouts);
}

BurstChoice burstsUnder(const BurstChoice& choice, const std::vector<GivenPlace>& polygon) {
    const FrameLayout frame = layOutChoice(choice);
    const SegmentLayout layout = placeSegments(frame);
    // The ground can lie a kilometre off the grid's heights, which moves it in range alone.
    const auto margin = static_cast<int>(1000 / (lightSpeed / 2 / layout.segments[0].sampling.rangeRateHz));
    const Region area = pixelsAround(polygonIn(polygon, makeRadarGrid(frame, nullptr))).grown({1, margin});

    BurstChoice under;
    for (std::size_t segment = 0; segment < layout.segments.size(); ++segment) {
        if (layout.shownRegion(segment).intersected(area).empty()) continue;
        const Placement& burst = layout.segments[segment];
        const MatchedSwath* swath = choice[burst.swath].swath;
        if (under.empty() || under.back().swath != swath) under.push_back({swath, {burst.number, burst.number}});
        under.back().span.last = burst.number;
    }
    return under;
}

std::vector<BurstFootprint> footprintsOf(const BurstChoice& choice) {
    constexpr int steps = 8;
    const FrameLayout frame = layOutChoice(choice);
    const SegmentLayout layout = placeSegments(frame);
    const SceneGeometry geometry(frame, nullptr);
    std::vector<BurstFootprint> footprints;
    for (std::size_t segment = 0; segment < layout.segments.size(); ++segment) {
        const Region shown = layout.shownRegion(segment);
        BurstFootprint& footprint =
            footprints.emplace_back(BurstFootprint{layout.columnsOf(segment).name, layout.segments[segment].number});
        const auto add = [&](double line, int step) {
            footprint.ring.push_back(
                geometry.locate({line, shown.sample - 0.49 + (shown.samples - 0.02) * step / steps}));
        };
        for (int step = 0; step <= steps; ++step) add(shown.line - 0.49, step);
        for (int step = steps; step >= 0; --step) add(shown.endLine() - 0.51, step);
    }
    return footprints;
}

}  // namespace burstlens::insar
