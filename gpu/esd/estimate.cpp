#include "gpu/esd/estimate.h"

#include <cmath>
#include <numbers>

namespace burstlens {
namespace {

double phaseOf(const PhasorSum& sum) { return std::atan2(static_cast<double>(sum.im), static_cast<double>(sum.re)); }

double binCoherence(int bin) { return std::min(1.0, (bin + 0.5) / thresholdSteps); }

/// Each block's sum, across the direction of the total, is an independent error of it. Blocks of unequal
/// weight give fewer degrees of freedom than their number.
std::optional<double> scatterOf(const std::vector<PhasorSum>& blocks, const PhasorSum& total) {
    const auto re = static_cast<double>(total.re);
    const auto im = static_cast<double>(total.im);
    double squares = 0;
    double shareSquares = 0;
    for (const PhasorSum& block : blocks) {
        squares += std::pow(static_cast<double>(block.im) * re - static_cast<double>(block.re) * im, 2);
        shareSquares += std::pow(static_cast<double>(block.pixels) / static_cast<double>(total.pixels), 2);
    }
    const double length = re * re + im * im;
    if (shareSquares >= 1 || length == 0) return std::nullopt;
    return std::sqrt(squares / (1 - shareSquares)) / length;
}

}  // namespace

std::optional<double> ShiftEstimate::shiftLines() const {
    return phase ? std::optional(*phase / radiansPerLine) : std::nullopt;
}

std::optional<double> ShiftEstimate::sigmaLines() const {
    return phaseSigma ? std::optional(*phaseSigma / radiansPerLine) : std::nullopt;
}

double ShiftEstimate::ambiguityLines() const { return std::numbers::pi / radiansPerLine; }

ShiftEstimate estimateShift(std::span<const BlockBins> blocks, int thresholdStep) {
    require(thresholdStep >= 0 && thresholdStep <= thresholdSteps, "the threshold must be from 0 to 1");
    ShiftEstimate estimate;
    std::vector<PhasorSum> kept(blocks.size());
    PhasorSum total;
    double weightedRate = 0;
    double coherenceSum = 0;
    double keptCoherenceSum = 0;
    for (std::size_t block = 0; block < blocks.size(); ++block) {
        for (int bin = 0; bin < coherenceBins; ++bin) {
            const PhasorSum& sum = blocks[block].bins[bin];
            const double coherence = static_cast<double>(sum.pixels) * binCoherence(bin);
            estimate.validPixels += sum.pixels;
            coherenceSum += coherence;
            if (bin < thresholdStep || bin == thresholdSteps) continue;
            kept[block] += sum;
            keptCoherenceSum += coherence;
        }
        total += kept[block];
        weightedRate += static_cast<double>(kept[block].pixels) * blocks[block].radiansPerLine;
        estimate.radiansPerLine += blocks[block].radiansPerLine / static_cast<double>(blocks.size());
    }
    if (estimate.validPixels > 0) estimate.meanCoherence = coherenceSum / static_cast<double>(estimate.validPixels);
    estimate.pixels = total.pixels;
    if (total.pixels == 0) return estimate;
    const auto pixels = static_cast<double>(total.pixels);
    estimate.radiansPerLine = weightedRate / pixels;
    estimate.meanKeptCoherence = keptCoherenceSum / pixels;
    estimate.phase = phaseOf(total);
    estimate.phaseSigma = scatterOf(kept, total);
    return estimate;
}

std::vector<SweepPoint> sweepThresholds(std::span<const BinTotal> totals) {
    std::vector<PhasorSum> sums(coherenceBins);
    std::vector<double> weightedRates(coherenceBins);
    for (std::size_t at = 0; at < totals.size(); ++at) {
        sums[at % coherenceBins] += totals[at].sum;
        weightedRates[at % coherenceBins] += totals[at].weightedRate;
    }
    sums.back() = {};  // No threshold keeps a coherence of 1.
    weightedRates.back() = 0;
    std::vector<SweepPoint> sweep(coherenceBins);
    for (int step = thresholdSteps - 1; step >= 0; --step) {
        sums[step] += sums[step + 1];
        weightedRates[step] += weightedRates[step + 1];
        const std::int64_t pixels = sums[step].pixels;
        if (pixels > 0) sweep[step] = {pixels, phaseOf(sums[step]) * static_cast<double>(pixels) / weightedRates[step]};
    }
    return sweep;
}

}  // namespace burstlens
