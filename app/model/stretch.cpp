#include "app/model/stretch.h"

#include <algorithm>

namespace burstlens {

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

Stretch stretchUnder(const std::vector<Stretch>& stretches, std::int64_t first, std::int64_t end) {
    Stretch best = std::ranges::max(stretches, {}, [=](const Stretch& stretch) {
        return std::min(end, stretch.end) - std::max(first, stretch.first);
    });
    best.first = std::clamp(first, best.first, best.end);
    best.end = std::clamp(end, best.first, best.end);
    return best;
}

}  // namespace burstlens
