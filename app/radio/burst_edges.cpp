#include "app/radio/burst_edges.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace burstlens::radio {
namespace {

constexpr int edgeRounds = 4;
constexpr std::size_t fewestQuietValues = 4;
/// Standard deviations by which one value must stand out, and by which the plateau of a long burst must. The power of
/// noise in a few bins has a long tail.
constexpr double spikeSigmas = 8;
constexpr double plateauSigmas = 3;
/// Neighbouring values share their samples.
constexpr double valuesPerWindow = 4;
constexpr double sigmaPerMedianDeviation = 1.4826;

double middleValue(std::vector<double> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

/// The run of values whose sum above the threshold is greatest, by Kadane's algorithm. It is empty if none is above.
std::span<const double> strongestRun(std::span<const double> powers, double threshold) {
    std::span<const double> best = powers.first(0);
    double bestSum = 0;
    double sum = 0;
    for (std::size_t first = 0, at = 0; at < powers.size(); ++at) {
        sum += powers[at] - threshold;
        if (sum <= 0) {
            sum = 0;
            first = at + 1;
        } else if (sum > bestSum) {
            bestSum = sum;
            best = powers.subspan(first, at + 1 - first);
        }
    }
    return best;
}

std::optional<BurstEdges> settleEdges(std::span<const double> powers, double threshold) {
    BurstEdges burst;
    std::vector<double> outside;
    for (int round = 0; round < edgeRounds; ++round) {
        const std::span<const double> run = strongestRun(powers, threshold);
        if (run.empty() || powers.size() - run.size() < fewestQuietValues) return std::nullopt;
        const auto first = static_cast<std::size_t>(run.data() - powers.data());
        const std::size_t end = first + run.size();
        const auto beyond = [&](double inner, double outer) { return (inner - threshold) / (inner - outer) - 0.5; };
        burst.start = first == 0 ? 0 : static_cast<double>(first) - beyond(run.front(), powers[first - 1]);
        burst.end = static_cast<double>(end) + (end == powers.size() ? 0 : beyond(run.back(), powers[end]));

        outside.assign(powers.data(), run.data());
        outside.insert(outside.end(), powers.data() + end, powers.data() + powers.size());
        burst.plateau = middleValue({run.begin(), run.end()});
        burst.floor = middleValue(outside);
        threshold = (burst.plateau + burst.floor) / 2;
    }
    for (double& value : outside) value = std::abs(value - burst.floor);
    const double windows = std::max(1.0, (burst.end - burst.start) / valuesPerWindow);
    const double sigmas = std::max(plateauSigmas, spikeSigmas / std::sqrt(windows));
    if (!(burst.plateau - burst.floor > sigmas * sigmaPerMedianDeviation * middleValue(outside))) return std::nullopt;
    return burst;
}

}  // namespace

std::optional<BurstEdges> findBurstEdges(std::span<const double> powers) {
    if (powers.empty()) return std::nullopt;
    const auto [least, most] = std::ranges::minmax(powers);
    // A modulated burst's peaks lie far above its plateau, so a low threshold goes first. A weak burst needs a high
    // one.
    for (const double share : {0.25, 0.5}) {
        if (const auto burst = settleEdges(powers, least + share * (most - least))) return burst;
    }
    return std::nullopt;
}

}  // namespace burstlens::radio
