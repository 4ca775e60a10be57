// The faults that show in how often each level occurs.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/qa/pixels/faults.h"

namespace burstlens::qa {

std::vector<std::size_t> findDeadChannels(const Survey& survey) {
    std::vector<double> deviations;
    std::vector<double> peaks;
    const auto count = static_cast<double>(survey.pixels);
    for (const auto& [levels, squares, coarse] : survey.channels) {
        deviations.push_back(std::sqrt(std::max(0.0, squares / count - levels * levels / count / count)));
        double& peak = peaks.emplace_back();
        for (std::size_t square = 0; square < coarse.size(); ++square)
            peak = std::max(peak, coarse[square] / std::max(1.0, survey.coarsePixels[square]));
    }
    // JPEG lets a little of the other channels' fine detail into a dead one, but no part of it gets bright. The blue of
    // a yellow flower is dark too, though not everywhere.
    const double faintest = 0.07 * std::ranges::max(peaks);
    // Under deep blue light the green is weak as well, and the red is missing by nature.
    const bool hasTwoStrong =
        std::ranges::count_if(peaks, [&](double peak) { return peak > 0.45 * std::ranges::max(peaks); }) >= 2;
    std::vector<std::size_t> dead;
    for (std::size_t channel = 0; channel < deviations.size(); ++channel) {
        const double share = deviations[channel] / std::ranges::max(deviations);
        if (share < 0.01 || (hasTwoStrong && (share < 0.05 || peaks[channel] < faintest))) dead.push_back(channel);
    }
    return dead;
}

int countGreyLevels(const Survey& survey) {
    return static_cast<int>(std::ssize(survey.greys) - std::ranges::count(survey.greys, 0));
}

bool isWashedOut(const Survey& survey) {
    constexpr int lightestInk = 128;
    const std::int64_t ink = std::accumulate(survey.greys.begin(), survey.greys.begin() + lightestInk, std::int64_t{0});
    return measureBurntShare(survey) > 0.9 && 1000 * ink < survey.pixels;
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
