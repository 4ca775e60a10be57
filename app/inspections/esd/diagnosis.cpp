#include "app/inspections/esd/diagnosis.h"
#include "app/engine/host_work.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace burstlens::inspections {
namespace {

/// Errors are estimated from a few dozen blocks, and several overlaps are tested at once.
constexpr double significantSigmas = 4;
/// An overlap that differs by less leaves no seam that matters, however precisely that is known.
constexpr double negligibleLines = toleranceLines / 2;
constexpr double nearAmbiguityShare = 0.8;
/// The usual requirement for coregistration in range.
constexpr double toleranceSamples = 0.1;

/// The scatter of fewer pixels is no guide to the error.
constexpr std::int64_t fewestAdvisedPixels = 1000;
/// Amplitude correlation has a bias of up to this much, which its scatter does not show.
constexpr double amplitudeBiasLines = 0.015;

std::string lines(double value) { return signedText(value, 5) + " line"; }

std::vector<BlockBins> allBlocks(const std::vector<OverlapSums>& overlaps) {
    std::vector<BlockBins> blocks;
    for (const OverlapSums& overlap : overlaps)
        blocks.insert(blocks.end(), overlap.blocks.begin(), overlap.blocks.end());
    return blocks;
}

/// Whether the summed phasor is within 3σ of zero. Its angle, and that angle's error, then mean nothing.
bool isNoise(const ShiftEstimate& estimate) { return estimate.phaseSigma && 3 * *estimate.phaseSigma > 1; }

/// The shift on the cycle that is nearest to `near`.
std::optional<double> unwrapped(std::optional<double> shift, double ambiguity, double near) {
    const double cycle = 2 * ambiguity;
    return shift ? std::optional(*shift + cycle * std::round((near - *shift) / cycle)) : std::nullopt;
}

std::optional<double> unwrapped(const ShiftEstimate& estimate, double near) {
    return unwrapped(estimate.shiftLines(), estimate.ambiguityLines(), near);
}

/// Whether the coarse offset points to another cycle than the shift's.
bool isOnAnotherCycle(const Shift& one) {
    return one.shift && one.coarse && std::abs(one.coarse->offset.line - *one.shift) > one.estimate.ambiguityLines();
}

/// Whether ESD and the amplitudes differ by more than their errors explain.
bool contradictsAmplitudes(const Shift& one) {
    const auto sigma = one.estimate.sigmaLines();
    if (!one.shift || !sigma || isNoise(one.estimate) || !one.coarse || !one.coarse->sigma) return false;
    return std::abs(one.coarse->offset.line - *one.shift) >
           std::max(amplitudeBiasLines, significantSigmas * std::hypot(*sigma, one.coarse->sigma->line));
}

/// Weighted by the inverse variance. It is uncertain by the overlaps' own errors, or by their scatter if that is more.
std::optional<insar::AmplitudeOffset> combinedOffset(const std::vector<OverlapSums>& overlaps) {
    std::vector<insar::AmplitudeOffset> known;
    std::optional<insar::AmplitudeOffset> rough;
    for (const OverlapSums& overlap : overlaps) {
        if (overlap.coarse && overlap.coarse->sigma) known.push_back(*overlap.coarse);
        if (overlap.coarse) rough = overlap.coarse;
    }
    if (known.empty()) return rough;
    insar::AmplitudeOffset result{{}, Position()};
    for (const auto axis : {&Position::line, &Position::sample}) {
        const auto weightOf = [&](const insar::AmplitudeOffset& one) {
            return 1 / std::pow(std::max((*one.sigma).*axis, 1e-4), 2);
        };
        double weights = 0;
        double sum = 0;
        for (const insar::AmplitudeOffset& one : known) {
            weights += weightOf(one);
            sum += weightOf(one) * one.offset.*axis;
        }
        double misfit = 0;
        for (const insar::AmplitudeOffset& one : known)
            misfit += weightOf(one) * std::pow(one.offset.*axis - sum / weights, 2);
        result.offset.*axis = sum / weights;
        (*result.sigma).*axis =
            std::sqrt(std::max(1.0, misfit / std::max(1.0, static_cast<double>(known.size()) - 1)) / weights);
    }
    return result;
}

void resolveCycle(Shift& combined) {
    const ShiftEstimate& estimate = combined.estimate;
    const double ambiguity = estimate.ambiguityLines();
    const std::string band = fmt::format("±{} line", fixedText(ambiguity, 4));
    combined.shift = estimate.shiftLines();
    const auto& coarse = combined.coarse;
    const std::string measured =
        coarse ? fmt::format("Amplitude correlation gives {} line", signedText(coarse->offset.line, 3)) : "";
    if (!combined.shift) {
        if (coarse && std::abs(coarse->offset.line) > ambiguity)
            combined.warnings.push_back(measured + ", beyond ESD's range of " + band + '.');
        return;
    }
    const double wrapped = *combined.shift;
    const bool decisive = coarse && coarse->sigma && 3 * coarse->sigma->line < ambiguity;
    const bool disagrees = isOnAnotherCycle(combined);
    if (disagrees && decisive) {
        combined.shift = unwrapped(estimate, coarse->offset.line);
        combined.warnings.push_back(measured + ", beyond ESD's range of " + band + ". ESD wrapped to " +
                                    lines(wrapped) + ", and is unwrapped to " + lines(*combined.shift) + '.');
    } else if (disagrees) {
        combined.warnings.push_back(
            fmt::format("{}, too roughly to unwrap with: the ESD shift may be off by a multiple of {} line.", measured,
                        fixedText(2 * ambiguity, 4)));
    } else if (std::abs(wrapped) > nearAmbiguityShare * ambiguity) {
        combined.warnings.push_back("The shift is near the ambiguity of " + band +
                                    ", where ESD wraps to the opposite sign.");
    }
}

void checkAmplitudes(Shift& combined) {
    if (!contradictsAmplitudes(combined) || isOnAnotherCycle(combined)) return;
    combined.warnings.push_back(fmt::format(
        "ESD and the amplitudes disagree: ESD gives {}, and amplitude correlation {} ± {} line. A phase that differs "
        "between the two looks, as from wrong orbits, Doppler annotation or the ionosphere, reads as a shift.",
        combined.text(), signedText(combined.coarse->offset.line, 3), fixedText(combined.coarse->sigma->line, 3)));
}

void checkRange(Shift& combined) {
    const auto& coarse = combined.coarse;
    if (!coarse || !coarse->sigma || std::abs(coarse->offset.sample) < toleranceSamples + 2 * coarse->sigma->sample)
        return;
    combined.warnings.push_back(fmt::format(
        "The secondary is off by {} sample in range, which lowers the coherence. ESD does not correct range.",
        signedText(coarse->offset.sample, 2)));
}

/// By von Neumann's ratio of the squared steps to the squared deviations. It is about 2 for noise or a lone outlier,
/// and 1 or less for a steady drift.
bool changesSmoothly(const std::vector<Shift>& overlaps) {
    std::vector<double> shifts;
    for (const Shift& overlap : overlaps) {
        if (overlap.isMeasured()) shifts.push_back(overlap.shift.value());
    }
    const double mean = std::accumulate(shifts.begin(), shifts.end(), 0.0) / static_cast<double>(shifts.size());
    double steps = 0;
    double deviations = 0;
    for (std::size_t index = 0; index < shifts.size(); ++index) {
        deviations += std::pow(shifts[index] - mean, 2);
        if (index > 0) steps += std::pow(shifts[index] - shifts[index - 1], 2);
    }
    return shifts.size() == 2 || steps < 1.1 * deviations;
}

void checkConstant(const SegmentLayout& layout, Diagnosis& diagnosis) {
    std::vector<std::string> empty;
    std::vector<std::string> outliers;
    int tested = 0;
    for (std::size_t index = 0; index < diagnosis.overlaps.size(); ++index) {
        Shift& overlap = diagnosis.overlaps[index];
        const std::string name = layout.nameOf(layout.overlaps[index]);
        if (!overlap.shift) {
            empty.push_back(name);
            overlap.warnings.emplace_back("No pixel is kept, so there is no estimate.");
        }
        const auto sigma = overlap.estimate.sigmaLines();
        if (!sigma || isNoise(overlap.estimate)) continue;
        ++tested;
        const double deviation = overlap.shift.value() - diagnosis.combined.shift.value();
        if (std::abs(deviation) <= std::max(negligibleLines, significantSigmas * *sigma)) continue;
        outliers.push_back(name);
        overlap.warnings.push_back("It differs from the combined shift by " + lines(deviation) + '.');
    }
    if (tested >= 2) diagnosis.constantFits = outliers.empty();
    if (!outliers.empty()) {
        diagnosis.drifts = !layout.isFrame() && tested >= 2 && changesSmoothly(diagnosis.overlaps);
        diagnosis.misfitWarning = "One constant shift does not fit all overlaps, so seams remain at bursts " +
                                  joined(outliers) + ". The ionosphere or ground motion along track can cause this.";
        if (diagnosis.drifts)
            diagnosis.misfitWarning += " They change smoothly, and --apply-esd --esd-shift varying follows them.";
        diagnosis.warnings.push_back(diagnosis.misfitWarning);
    }
    if (!empty.empty() && diagnosis.combined.shift)
        diagnosis.warnings.push_back("No pixel is kept between bursts " + joined(empty) + '.');
}

std::string whyNoEstimate(const Diagnosis& diagnosis, const EsdSelection& selection) {
    if (diagnosis.sweep[0].pixels > 0) {
        const auto highest = diagnosis.highestThreshold();
        return fmt::format(
            "No pixel reaches the threshold of {}, so there is no estimate; {}", exactText(selection.threshold),
            highest ? fmt::format("the highest threshold that gives a usable one is {}.", fixedText(*highest, 3))
                    : "no lower threshold gives a usable one either.");
    }
    if (diagnosis.combined.estimate.validPixels == 0 && !(selection.region.empty() && selection.excluded.empty()))
        return "The region holds no valid pixel of an overlap, so no threshold gives an estimate.";
    return diagnosis.combined.estimate.validPixels == 0
               ? "No pixel of the overlaps is valid in both dates and both looks, so no threshold gives an estimate."
               : "Every pixel has a coherence of 1, as with identical images or a 1x1 window, so no threshold gives an "
                 "estimate.";
}

}  // namespace

std::string Shift::text() const {
    if (!shift) return "no estimate";
    const auto sigma = estimate.sigmaLines();
    return fmt::format("{}{} line", signedText(*shift, 5), sigma ? " ± " + fixedText(*sigma, 5) : "");
}

bool Shift::isMeasured() const { return shift && estimate.sigmaLines() && !isNoise(estimate); }

Shift Diagnosis::atBlock(int block, int thresholdStep) const {
    std::vector<BlockBins> blocks(sums->size());
    std::transform(sums->begin(), sums->end(), blocks.begin(),
                   [&](const OverlapSums& overlap) { return overlap.blocks[block]; });
    const ShiftEstimate estimate = estimateShift(blocks, thresholdStep);
    return {estimate, {}, unwrapped(estimate, combined.shift.value_or(0))};
}

Curve Diagnosis::errorsByThreshold() const {
    const std::vector<BlockBins> blocks = allBlocks(*sums);
    Curve curve;
    for (int step = 0; step <= thresholdSteps; step += thresholdSteps / 50) {
        curve.x.push_back(1.0 * step / thresholdSteps);
        curve.y.push_back(sweep[step].shiftLines.value_or(noData));
        curve.sigma.push_back(estimateShift(blocks, step).sigmaLines().value_or(noData));
    }
    return curve;
}

std::optional<double> Diagnosis::highestThreshold() const {
    const std::vector<BlockBins> blocks = allBlocks(*sums);
    std::optional<double> best;
    double leastSigma = std::numeric_limits<double>::infinity();
    for (int step = thresholdSteps; step >= 0; step -= thresholdSteps / 100) {
        if (sweep[step].pixels <= std::min(fewestAdvisedPixels, sweep[0].pixels / 4)) continue;
        const ShiftEstimate estimate = estimateShift(blocks, step);
        const auto sigma = estimate.sigmaLines();
        if (!sigma || isNoise(estimate) || *sigma >= leastSigma) continue;
        best = 1.0 * step / thresholdSteps;
        leastSigma = *sigma;
        if (2 * leastSigma <= toleranceLines) break;
    }
    return best;
}

std::optional<bool> Diagnosis::meetsTolerance() const {
    const auto sigma = combined.estimate.sigmaLines();
    if (!combined.shift || !sigma || isNoise(combined.estimate)) return std::nullopt;
    const auto exceeds = [](const Shift& one, double sigmas) {
        const auto own = one.estimate.sigmaLines();
        return own && !isNoise(one.estimate) && std::abs(one.shift.value()) - sigmas * *own > toleranceLines;
    };
    const bool anySeam = std::any_of(overlaps.begin(), overlaps.end(),
                                     [&](const Shift& one) { return exceeds(one, significantSigmas); });
    if (exceeds(combined, 2) || anySeam) return false;
    // A shift that may have wrapped, or that the amplitudes contradict, proves nothing by being small.
    if (isOnAnotherCycle(combined) || contradictsAmplitudes(combined)) return std::nullopt;
    return std::abs(*combined.shift) + 2 * *sigma <= toleranceLines ? std::optional(true) : std::nullopt;
}

namespace {

/// Fills in a diagnosis that has its sums.
Diagnosis diagnoseSums(Diagnosis diagnosis, const insar::Interferogram& pair, const EsdSelection& selection) {
    std::vector<BlockBins> blocks;
    std::vector<BinTotal> totals;
    for (const OverlapSums& overlap : *diagnosis.sums) {
        blocks.insert(blocks.end(), overlap.blocks.begin(), overlap.blocks.end());
        totals.insert(totals.end(), overlap.bins->totals.begin(), overlap.bins->totals.end());
    }
    Shift& combined = diagnosis.combined;
    combined = {estimateShift(blocks, selection.thresholdStep()), combinedOffset(*diagnosis.sums)};
    resolveCycle(combined);
    checkAmplitudes(combined);
    checkRange(combined);
    if (combined.shift && !combined.coarse && pair.layout().overlaps[0].cycleSeconds > 0) {
        combined.warnings.emplace_back("Amplitude correlation found no peak, so a wrapped shift cannot be ruled out.");
    }
    diagnosis.warnings = combined.warnings;

    const double near = combined.shift.value_or(0);
    for (const OverlapSums& overlap : *diagnosis.sums) {
        const ShiftEstimate estimate = estimateShift(overlap.blocks, selection.thresholdStep());
        diagnosis.overlaps.push_back({estimate, overlap.coarse, unwrapped(estimate, near)});
    }
    diagnosis.sweep = sweepThresholds(totals);

    for (SweepPoint& point : diagnosis.sweep) {
        point.shiftLines = unwrapped(point.shiftLines, combined.estimate.ambiguityLines(), near);
    }
    checkConstant(pair.layout(), diagnosis);
    if (!combined.shift) {
        diagnosis.warnings.push_back(whyNoEstimate(diagnosis, selection));
    } else if (isNoise(combined.estimate)) {
        diagnosis.warnings.emplace_back("The kept pixels agree no more than noise would, so the shift means nothing.");
    } else if (!combined.estimate.phaseSigma) {
        diagnosis.warnings.emplace_back("The kept pixels lie in one range block, so the shift has no standard error.");
    }
    return diagnosis;
}

}  // namespace

Diagnosis diagnose(const insar::Interferogram& pair, const EsdSelection& selection, Context& context) {
    const Diagnosis summed{sumOverlaps(pair, Selector::of(selection), context)};
    return runOnHost(context, [&] { return diagnoseSums(summed, pair, selection); });
}

std::string verdictOf(const Diagnosis& diagnosis, const EsdSelection& selection, bool corrected) {
    const Shift& combined = diagnosis.combined;
    if (!combined.shift) return whyNoEstimate(diagnosis, selection);
    const std::string amount = (corrected ? "the residual is " : "the shift is ") + combined.text();
    const std::string subject = corrected ? "With the ESD shift applied, the pair " : "The pair ";
    const auto meets = diagnosis.meetsTolerance();
    if (!meets) return subject + "may or may not meet the tolerance of 0.001 line: " + amount + '.';
    if (*meets) return subject + "meets the tolerance of 0.001 line: " + amount + '.';
    return subject + "does not meet the tolerance of 0.001 line: " + amount +
           (diagnosis.constantFits == false ? ", and the overlaps disagree." : ".");
}

}  // namespace burstlens::inspections
