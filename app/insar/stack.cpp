#include "app/insar/stack.h"

#include "app/insar/resampled.h"

namespace burstlens::insar {

Interferogram Stack::pair(DateIndex reference, DateIndex secondary) const {
    require(reference < dates.size() && secondary < dates.size(), "the stack has no such date");
    return {shared_from_this(), reference, secondary};
}

Field Stack::mosaic(const std::function<RasterPtr(std::size_t segment)>& part) const {
    std::vector<RasterPtr> parts;
    for (std::size_t segment = 0; segment < layout.segments.size(); ++segment) parts.push_back(part(segment));
    return {layout.join(parts), grid};
}

Field Stack::slc(DateIndex date, double shiftLines) const {
    Field samples = mosaic([&](std::size_t segment) { return dates.at(date).segments[segment](shiftLines); });
    samples.quantity = Quantity::Amplitude;
    return samples;
}

StackPtr stackCoregistered(const std::vector<const RadarChannel*>& channels, const std::optional<Truth>& truth) {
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
