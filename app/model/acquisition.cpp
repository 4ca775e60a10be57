#include "app/model/acquisition.h"

#include <algorithm>

namespace burstlens {

RadarChannel RadarChannel::of(std::string name, const Field& samples, std::string storedType,
                              const Sampling& sampling) {
    return {.name = std::move(name),
            .storedType = std::move(storedType),
            .grid = samples.grid,
            .layout = SegmentLayout::ofWholeImage(samples.size(), sampling),
            .segments = {Segment::of(samples.raster)}};
}

const RadarChannel& Acquisition::defaultChannel() const {
    const auto found = std::ranges::find_if(channels, &RadarChannel::isCoPolarised);
    return found != channels.end() ? *found : channels.at(0);
}

}  // namespace burstlens
