#include "app/inspections/ofdm/stretch.h"

#include <fmt/format.h>

#include "app/engine/file_error.h"

namespace burstlens::inspections {
namespace {

constexpr double frameSeconds = 0.01;

}  // namespace

Stretch chooseStretch(const Recording& recording, const TuningSettings& settings) {
    const std::vector<Stretch> stretches = listStretches(recording);
    if (settings.time && !settings.modulates) {
        const SampleRange range = samplesDuring(recording, *settings.time);
        return stretchUnder(stretches, range.first, range.end);
    }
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
