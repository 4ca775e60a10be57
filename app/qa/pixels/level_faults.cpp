// The faults that show in how often each level occurs.
#include <algorithm>
#include <cmath>

#include "app/qa/pixels/faults.h"

namespace burstlens::qa {

std::vector<std::size_t> findDeadChannels(const Survey& survey) {
    std::vector<double> deviations;
    const auto count = static_cast<double>(survey.pixels);
    for (const auto& [levels, squares] : survey.channels)
        deviations.push_back(std::sqrt(std::max(0.0, squares / count - levels * levels / count / count)));
    // JPEG lets a little of the other channels into a dead one, but only just above black.
    const double liveliest = std::ranges::max(deviations);
    std::vector<std::size_t> dead;
    for (std::size_t channel = 0; channel < deviations.size(); ++channel) {
        const auto isFarBrighter = [&](const ChannelSums& other) {
            return other.levels > 8 * survey.channels[channel].levels;
        };
        const bool isBlack = std::ranges::count_if(survey.channels, isFarBrighter) == 2;
        if (deviations[channel] < (isBlack ? 0.25 : 0.05) * liveliest) dead.push_back(channel);
    }
    return dead;
}

int countGreyLevels(const Survey& survey) {
    return static_cast<int>(std::ssize(survey.greys) - std::ranges::count(survey.greys, 0));
}

double measureBrightness(const Survey& survey) {
    std::size_t level = survey.brightest.size() - 1;
    for (std::int64_t brighter = survey.brightest[level]; level > 0 && 1000 * brighter < survey.pixels;)
        brighter += survey.brightest[--level];
    return static_cast<double>(level) / 255;
}

double measureBurntShare(const Survey& survey) {
    // Compression takes white down by a level or two.
    const std::int64_t burnt = survey.brightest[253] + survey.brightest[254] + survey.brightest[255];
    return static_cast<double>(burnt) / static_cast<double>(survey.pixels);
}

}  // namespace burstlens::qa
