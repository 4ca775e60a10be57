#include "app/inspections/esd/findings.h"

#include <numbers>

#include "app/inspections/json.h"

namespace burstlens {
namespace {

constexpr double none = std::numeric_limits<double>::quiet_NaN();

std::optional<double> coarseOf(const Shift& shift, double Position::*axis) {
    return shift.coarse ? std::optional(shift.coarse->offset.*axis) : std::nullopt;
}

/// Measured on the corrected pair if there is one, and else predicted from the combined shift.
std::optional<double> seamAfter(const EsdFindings& findings, std::size_t index) {
    if (findings.after) return findings.after->overlaps[index].estimate.phase;
    const Shift& overlap = findings.before.overlaps[index];
    if (!overlap.shift) return std::nullopt;
    return std::remainder((*overlap.shift - findings.before.combined.shift.value()) * overlap.estimate.radiansPerLine,
                          2 * std::numbers::pi);
}

Json jsonOf(const Shift& shift) {
    const ShiftEstimate& estimate = shift.estimate;
    return {{"shift_lines", orNull(shift.shift)},
            {"sigma_lines", orNull(estimate.sigmaLines())},
            {"ambiguity_lines", estimate.ambiguityLines()},
            {"wrapped_shift_lines", orNull(estimate.shiftLines())},
            {"coarse_shift_lines", orNull(coarseOf(shift, &Position::line))},
            {"coarse_shift_samples", orNull(coarseOf(shift, &Position::sample))},
            {"pixels", estimate.pixels},
            {"valid_pixels", estimate.validPixels},
            {"mean_coherence", orNull(estimate.meanCoherence)},
            {"mean_kept_coherence", orNull(estimate.meanKeptCoherence)}};
}

Json overlapsJson(const EsdFindings& findings) {
    Json list = Json::array();
    for (std::size_t index = 0; index < findings.before.overlaps.size(); ++index) {
        const Overlap& overlap = findings.pair.overlaps[index];
        const Shift& shift = findings.before.overlaps[index];
        Json entry{{"bursts",
                    {findings.pair.bursts[overlap.earlier].number, findings.pair.bursts[overlap.earlier + 1].number}},
                   {"lines", overlap.sceneLines.count()},
                   {"spectral_separation_hz",
                    shift.estimate.radiansPerLine / (2 * std::numbers::pi * findings.pair.lineInterval)}};
        entry.update(jsonOf(shift));
        entry["seam_step_rad"] = orNull(shift.estimate.phase);
        entry["seam_step_after_rad"] = orNull(seamAfter(findings, index));
        if (findings.applyAsked)
            entry["residual_lines"] = findings.after ? orNull(findings.after->overlaps[index].shift) : Json();
        entry["warnings"] = shift.warnings;
        list.push_back(entry);
    }
    return list;
}

Table tableOf(const EsdFindings& findings) {
    Table table{{"overlap", "Bursts"},
                {{"shift_lines", "Shift", 5},
                 {"sigma_lines", "Sigma", 5},
                 {"pixels", "Pixels", 0},
                 {"mean_coherence", "Coherence", 3},
                 {"seam_step_rad", "Seam rad", 3},
                 {"seam_step_after_rad", "After rad", 3},
                 {"coarse_shift_lines", "Coarse", 3},
                 {"ambiguity_lines", "Ambiguity", 4}}};
    const auto add = [&](std::string key, std::string title, const Shift& shift, std::optional<double> after) {
        const ShiftEstimate& estimate = shift.estimate;
        table.rows.push_back(
            {std::move(key),
             std::move(title),
             {shift.shift, estimate.sigmaLines(), static_cast<double>(estimate.pixels), estimate.meanCoherence,
              estimate.phase, after, coarseOf(shift, &Position::line), estimate.ambiguityLines()}});
    };
    for (std::size_t index = 0; index < findings.before.overlaps.size(); ++index) {
        const Overlap& overlap = findings.pair.overlaps[index];
        add(std::to_string(findings.pair.bursts[overlap.earlier].number), findings.pair.nameOf(overlap),
            findings.before.overlaps[index], seamAfter(findings, index));
    }
    const auto predicted = findings.before.combined.shift ? std::optional(0.0) : std::nullopt;
    add("all", "All", findings.before.combined, findings.after ? findings.after->combined.estimate.phase : predicted);
    return table;
}

void addPoint(Curve& curve, double x, const Shift& shift) {
    curve.x.push_back(x);
    curve.y.push_back(shift.shift.value_or(none));
    curve.sigma.push_back(shift.estimate.sigmaLines().value_or(none));
}

void addCurves(const EsdFindings& findings, Result& result) {
    const Diagnosis& before = findings.before;
    Json& json = *result.summary;
    for (std::size_t index = 0; index < before.overlaps.size(); ++index) {
        addPoint(result.curves["overlaps"], static_cast<double>(index), before.overlaps[index]);
        if (findings.after)
            addPoint(result.curves["residuals"], static_cast<double>(index), findings.after->overlaps[index]);
    }
    const RangeBlocks blocks{findings.pair.size.samples};
    for (int block = 0; block < blocks.count(); ++block) {
        const Shift shift = before.atBlock(block, findings.settings.thresholdStep());
        addPoint(result.curves["range"], blocks.centre(block), shift);
        json["along_range"].push_back({{"sample", blocks.centre(block)},
                                       {"shift_lines", orNull(shift.shift)},
                                       {"pixels", shift.estimate.pixels}});
    }
    Curve& shifts = result.curves["sweep"];
    Curve& pixels = result.curves["pixels"];
    for (int step = 0; step <= thresholdSteps; ++step) {
        const SweepPoint& point = before.sweep[step];
        shifts.x.push_back(1.0 * step / thresholdSteps);
        shifts.y.push_back(point.shiftLines.value_or(none));
        pixels.y.push_back(static_cast<double>(point.pixels));
        json["sweep"].push_back(
            {{"threshold", shifts.x.back()}, {"shift_lines", orNull(point.shiftLines)}, {"pixels", point.pixels}});
    }
    pixels.x = shifts.x;
    result.marks = {{"ambiguity", before.combined.estimate.ambiguityLines()}, {"tolerance", toleranceLines}};
    if (before.combined.shift) result.marks["shift"] = *before.combined.shift;
    if (findings.pair.truth) result.marks["truth"] = findings.pair.truth->shiftLines;
}

std::vector<Fact> factsOf(const EsdFindings& findings) {
    const Shift& combined = findings.before.combined;
    std::vector<Fact> facts{{"Shift", combined.text()}};
    if (findings.pair.truth) facts.push_back({"True shift", signedText(findings.pair.truth->shiftLines, 5) + " line"});
    if (findings.after) facts.push_back({"Residual", findings.after->combined.text()});
    const auto fits = findings.before.constantFits;
    const auto& coarse = combined.coarse;
    facts.insert(
        facts.end(),
        {{"Ambiguity", "±" + fixedText(combined.estimate.ambiguityLines(), 4) + " line"},
         {"From amplitude",
          coarse ? signedText(coarse->offset.line, 3) + " line, " + signedText(coarse->offset.sample, 3) + " sample"
                 : "not measured"},
         {"One constant", !fits   ? "cannot be tested"
                          : *fits ? "fits all overlaps"
                                  : "does not fit all overlaps"},
         {"Kept pixels", countText(combined.estimate.pixels) + " of " + countText(combined.estimate.validPixels)}});
    return facts;
}

}  // namespace

Result reportOf(const EsdFindings& findings) {
    const Diagnosis& before = findings.before;
    const Diagnosis& judged = findings.after ? *findings.after : before;
    Result result{std::make_shared<Json>(jsonOf(before.combined)),
                  verdictOf(judged, findings.settings, findings.after.has_value()), factsOf(findings), before.warnings};
    Json& json = *result.summary;
    if (findings.applyAsked) {
        json["residual_lines"] = findings.after ? orNull(judged.combined.shift) : Json();
        json["residual_sigma_lines"] = findings.after ? orNull(judged.combined.estimate.sigmaLines()) : Json();
    }
    if (findings.pair.truth) json["true_shift_lines"] = findings.pair.truth->shiftLines;
    json["constant_fits"] = orNull(before.constantFits);
    json["meets_tolerance"] = orNull(judged.meetsTolerance());
    json["verdict"] = result.verdict;
    const std::string setting = toolSetting(findings.settings.selector.criterion, findings.settings.threshold);
    json["tool_setting"] = setting.empty() ? Json() : Json(setting);
    if (!setting.empty()) result.facts.push_back({"As its setting", setting});
    json["highest_threshold"] = orNull(before.highestThreshold());
    json["overlaps"] = overlapsJson(findings);
    result.table = tableOf(findings);
    addCurves(findings, result);
    return result;
}

}  // namespace burstlens
