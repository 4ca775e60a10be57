#include "app/radio/modulation.h"

#include <algorithm>
#include <map>

#include "app/radio/equaliser.h"

namespace burstlens::radio {
namespace {

constexpr std::array qamSides{2, 4, 8};
/// I and Q are counted by their magnitudes, in this many bins up to this far, at a mean power of 1.
constexpr int magnitudeBins = 600;
constexpr double largestMagnitude = 3;
/// The likelihood's floor. Points in a fade lie far off, and should not decide.
constexpr double outlierDensity = 1e-3;
/// Fewer points may fall near to a constellation by chance.
constexpr std::size_t fewestPointsOfBlock = 48;
constexpr double mostMisfitOfClouds = 0.75;

/// 1 for points that are spread evenly, whatever the modulation.
double misfitOf(double evm, int side) { return evm * std::sqrt(side * side - 1); }

std::vector<double> countMagnitudes(std::span<const Iq> points) {
    double power = 0;
    for (const Iq z : points) power += std::norm(std::complex<double>(z)) / static_cast<double>(points.size());
    std::vector<double> counts(magnitudeBins);
    if (!(power > 0) || !std::isfinite(power)) return counts;
    const double binsPerUnit = magnitudeBins / largestMagnitude / std::sqrt(power);
    for (const Iq z : points) {
        for (const float part : {z.real(), z.imag()})
            ++counts[static_cast<int>(std::min(std::abs(part) * binsPerUnit, magnitudeBins - 1.0))];
    }
    return counts;
}

/// `sigma` is the noise in I, and the signal has the rest of the power.
double logLikelihood(const std::vector<double>& counts, int side, double sigma) {
    constexpr double rootOfTwoPi = 2.5066282746;
    const double gain = std::sqrt(1 - 2 * sigma * sigma);
    double sum = 0;
    for (int bin = 0; bin < magnitudeBins; ++bin) {
        if (counts[bin] == 0) continue;
        double density = outlierDensity;
        for (int level = 0; level < side; ++level) {
            const double distance =
                ((bin + 0.5) * largestMagnitude / magnitudeBins - gain * qamPoint(side, level, 0).real()) / sigma;
            density += std::exp(-distance * distance / 2) / (side * sigma * rootOfTwoPi);
        }
        sum += counts[bin] * std::log(density);
    }
    return sum;
}

/// The modulation whose clouds a block plainly shows, or 0.
int plainSideOf(std::vector<Iq> points) {
    if (points.size() < fewestPointsOfBlock) return 0;
    int best = 0;
    double least = mostMisfitOfClouds;
    for (const int side : qamSides) {
        const double misfit = misfitOf(errorVectorMagnitude(points, side), side);
        if (misfit >= least) continue;
        least = misfit;
        best = side;
    }
    return best;
}

}  // namespace

int likeliestQamSide(std::span<const Iq> points) {
    constexpr int noiseSteps = 100;
    constexpr double mostSigma = 0.7;
    constexpr double sigmaStep = 0.955;
    // A denser modulation must be likelier by this much, since in strong noise they all look alike.
    constexpr double leastGain = 3;
    const std::vector<double> counts = countMagnitudes(points);
    int best = qamSides[0];
    double most = -std::numeric_limits<double>::infinity();
    for (const int side : qamSides) {
        double own = -std::numeric_limits<double>::infinity();
        for (int step = 0; step < noiseSteps; ++step)
            own = std::max(own, logLikelihood(counts, side, mostSigma * std::pow(sigmaStep, step)));
        if (own <= most + leastGain) continue;
        most = own;
        best = side;
    }
    return best;
}

std::vector<int> classifyBlocks(const std::vector<std::vector<Iq>>& blocks) {
    std::vector<int> sides;
    std::vector<Iq> blurred;
    std::map<int, std::size_t> plainBlocks;
    for (const std::vector<Iq>& points : blocks) {
        sides.push_back(plainSideOf(points));
        if (sides.back() > 0) {
            ++plainBlocks[sides.back()];
        } else {
            blurred.insert(blurred.end(), points.begin(), points.end());
        }
    }
    if (blurred.empty()) return sides;
    // Where most blocks plainly have one modulation, the others lie in fades of the channel.
    const bool isOneModulation = plainBlocks.size() == 1 && 2 * plainBlocks.begin()->second >= blocks.size();
    std::ranges::replace(sides, 0, isOneModulation ? plainBlocks.begin()->first : likeliestQamSide(blurred));
    return sides;
}

bool cloudsStandApart(double evm, int side) { return misfitOf(evm, side) < mostMisfitOfClouds; }

}  // namespace burstlens::radio
