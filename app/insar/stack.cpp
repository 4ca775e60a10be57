#include "app/insar/stack.h"

#include "app/engine/mosaic.h"
#include "app/insar/resampled.h"

namespace burstlens::insar {

namespace {

template <class Test>
std::vector<std::size_t> segmentsWhere(const SegmentLayout& layout, Test test) {
    std::vector<std::size_t> found;
    for (std::size_t segment = 0; segment < layout.segments.size(); ++segment) {
        if (test(segment)) found.push_back(segment);
    }
    return found;
}

std::vector<std::size_t> segmentsOfSwath(const SegmentLayout& layout, std::size_t swath) {
    return segmentsWhere(layout, [&](std::size_t segment) { return layout.segments[segment].swath == swath; });
}

template <class T>
std::vector<T> pickedFrom(const std::vector<T>& all, const std::vector<std::size_t>& indices) {
    std::vector<T> some;
    for (const std::size_t index : indices) some.push_back(all.at(index));
    return some;
}

std::shared_ptr<Stack> withSegments(const Stack& whole, const std::vector<std::size_t>& kept) {
    auto part = std::make_shared<Stack>(whole);
    part->key = uniqueKey();
    part->layout = whole.layout.only(kept);
    for (StackDate& date : part->dates) date.segments = pickedFrom(date.segments, kept);
    return part;
}

}  // namespace

Interferogram Stack::pair(DateIndex reference, DateIndex secondary) const {
    require(reference < dates.size() && secondary < dates.size(), "the stack has no such date");
    return {shared_from_this(), reference, secondary};
}

Field Stack::mosaic(const std::function<RasterPtr(std::size_t segment)>& part) const {
    std::vector<RasterPtr> parts;
    for (std::size_t segment = 0; segment < layout.segments.size(); ++segment) parts.push_back(part(segment));
    return {layout.join(parts), grid};
}

Field Stack::slc(DateIndex date) const { return pair(date, date).secondarySlc(); }

StackPtr Stack::ofSwath(std::size_t swath) const { return withSegments(*this, segmentsOfSwath(layout, swath)); }

StackPtr Stack::cropped(Region region) const {
    const auto shown = segmentsWhere(
        layout, [&](std::size_t segment) { return !layout.shownRegion(segment).intersected(region).empty(); });
    if (shown.empty()) throw Error("no burst lies under the area");
    const std::shared_ptr<Stack> part = withSegments(*this, shown);
    part->layout = part->layout.cropped(region);
    part->grid = grid.cropped(region);
    if (truth && truth->coherence) part->truth->coherence = crop(truth->coherence, region);
    return part;
}

Field Interferogram::secondarySlc() const {
    Field samples = stack->mosaic([this](std::size_t segment) { return secondary(segment); });
    samples.quantity = Quantity::Amplitude;
    return samples;
}

Interferogram Interferogram::ofSwath(std::size_t swath) const {
    return {stack->ofSwath(swath), referenceDate, secondaryDate,
            shifts.empty() ? shifts : pickedFrom(shifts, segmentsOfSwath(layout(), swath))};
}

std::optional<double> Interferogram::perpendicularBaseline() const {
    const std::optional<double>& first = stack->dates[referenceDate].perpendicularBaseline;
    const std::optional<double>& second = stack->dates[secondaryDate].perpendicularBaseline;
    return first && second ? std::optional(*second - *first) : std::nullopt;
}

std::shared_ptr<Stack> stackCoregistered(const std::vector<const RadarChannel*>& channels,
                                         const std::optional<Truth>& truth) {
    const auto stack = std::make_shared<Stack>();
    stack->layout = channels.at(0)->layout;
    stack->grid = channels[0]->grid;
    stack->truth = truth;
    stack->canShift = deriveRamps(stack->layout);
    for (const RadarChannel* channel : channels) {
        require(channel->layout.size == stack->layout.size && channel->segments.size() == stack->layout.segments.size(),
                "the dates of a stack must have one size");
        StackDate& date = stack->dates.emplace_back();
        for (std::size_t index = 0; index < channel->segments.size(); ++index)
            date.segments.push_back(shiftable(channel->segments[index].open(), stack->layout.segments[index].sampling));
    }
    return stack;
}

StackPtr stackAlone(const Field& samples) {
    const RadarChannel channel = RadarChannel::of({}, samples, {});
    return stackCoregistered({&channel});
}

}  // namespace burstlens::insar
