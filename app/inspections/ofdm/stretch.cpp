#include "app/inspections/ofdm/stretch.h"

#include <fmt/format.h>

#include "app/engine/file_error.h"

namespace burstlens::inspections {
namespace {

constexpr double frameSeconds = 0.01;

std::vector<Stretch> listStretches(const Recording& recording) {
    if (recording.captures.empty()) return {{.end = recording.samples, .centreHz = recording.centreHz}};
    std::vector<Stretch> stretches;
    std::optional<double> centreHz;
    int number = 0;
    for (const Capture& capture : recording.captures) {
        ++number;
        if (stretches.empty() || !capture.discontinuity.empty()) {
            if (!stretches.empty()) stretches.back().end = capture.start;
            stretches.push_back({.first = capture.start, .end = recording.samples, .firstCapture = number});
        }
        if (capture.centreHz) centreHz = capture.centreHz;
        stretches.back().lastCapture = number;
        stretches.back().centreHz = centreHz;
    }
    return stretches;
}

}  // namespace

Stretch chooseStretch(const Recording& recording, const TuningSettings& settings) {
    const std::vector<Stretch> stretches = listStretches(recording);
    if (const int capture = settings.capture; capture > 0) {
        for (const Stretch& stretch : stretches) {
            if (capture <= stretch.lastCapture) return stretch;
        }
        throw InvalidArgument(fmt::format("{}: there is no capture {}; the recording has {}", recording.path, capture,
                                          stretches.back().lastCapture));
    }
    if (settings.offset) {
        for (const Stretch& stretch : stretches) {
            if (*settings.offset < static_cast<double>(stretch.end)) return stretch;
        }
        return stretches.back();
    }
    Stretch longest = stretches.front();
    for (const Stretch& stretch : stretches) {
        const std::int64_t length = stretch.end - stretch.first;
        if (recording.rateHz && static_cast<double>(length) >= frameSeconds * *recording.rateHz) return stretch;
        if (length > longest.end - longest.first) longest = stretch;
    }
    return longest;
}

}  // namespace burstlens::inspections
