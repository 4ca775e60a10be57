#include "app/model/product.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/engine/file_error.h"
#include "app/engine/text.h"

namespace burstlens {

const Image* Product::image() const {
    if (acquisitions() != nullptr) return &acquisitions()->derived;
    return std::get_if<Image>(&content);
}

const Acquisition* Product::satelliteDate() const {
    if (acquisitions() == nullptr || !acquisitions()->dates.at(0).overpass) return nullptr;
    return acquisitions()->dates.data();
}

bool Product::hasCoregisteredBursts() const {
    return acquisitions() != nullptr && acquisitions()->dates.at(0).channels.at(0).layout.hasBursts();
}

bool Product::isAnotherProcessors() const {
    return hasCoregisteredBursts() && acquisitions()->dates[0].channels[0].annotation;
}

const RadarChannel* Product::findChannel(const std::string& name) const {
    if (acquisitions() == nullptr) return nullptr;
    for (const Acquisition& date : acquisitions()->dates) {
        for (const RadarChannel& channel : date.channels) {
            if (isCalled(name, channel.name, channel.aliases)) return &channel;
        }
    }
    return nullptr;
}

std::vector<Listing> Product::list() const {
    std::vector<Listing> all;
    if (acquisitions() != nullptr) {
        for (const Acquisition& date : acquisitions()->dates) {
            for (const RadarChannel& channel : date.channels)
                all.push_back({channel.name, channel.layout.size, channel.storedType});
            if (hasCoregisteredBursts() && !acquisitions()->namesEachDate) break;
        }
    }
    if (image() != nullptr) {
        for (const Band& band : image()->bands) all.push_back({band.name, band.field.size(), band.storedType});
    }
    return all;
}

Product makeProduct(const std::string& path, std::string format, std::vector<RadarChannel> channels, Image image) {
    if (channels.empty()) return {path, std::move(format), std::move(image)};
    return {path, std::move(format), Acquisitions{.dates = {{path, std::move(channels)}}, .derived = std::move(image)}};
}

Product makeProduct(const Recording& recording, std::string format) {
    return {
        .path = recording.path, .format = std::move(format), .content = recording, .isSimulated = recording.simulated};
}

Size checkedSize(std::int64_t lines, std::int64_t samples, const std::string& path) {
    constexpr std::int64_t mostPixels = std::int64_t{1} << 40;  // More than a mosaic of the whole Earth at 30 m.
    if (std::min(lines, samples) < 1 || std::max(lines, samples) > longestSide) {
        throw FileError(path, fmt::format("the size of {} lines by {} samples is outside the limits of 1 to {}",
                                          countText(lines), countText(samples), countText(longestSide)));
    }
    if (lines * samples > mostPixels)
        throw FileError(path, fmt::format("its {} pixels are over the limit of {}", countText(lines * samples),
                                          countText(mostPixels)));
    return {static_cast<int>(lines), static_cast<int>(samples)};
}

}  // namespace burstlens
