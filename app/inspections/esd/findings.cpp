#include "app/inspections/esd/findings.h"

#include <fmt/format.h>

#include <numbers>

#include "app/inspections/json.h"

namespace burstlens::inspections {
namespace {

constexpr double none = std::numeric_limits<double>::quiet_NaN();

std::optional<double> coarseOf(const Shift& shift, double Position::*axis) {
    return shift.coarse ? std::optional(shift.coarse->offset.*axis) : std::nullopt;
}

/// Measured on the corrected pair if there is one, and else predicted.
std::optional<double> seamAfter(const EsdFindings& findings, std::size_t index) {
    if (findings.after) return findings.after->overlaps[index].estimate.phase;
    const Shift& overlap = findings.before.overlaps[index];
    if (!overlap.shift) return std::nullopt;
    return std::remainder((*overlap.shift - findings.plannedShifts.at(index)) * overlap.estimate.radiansPerLine,
                          2 * std::numbers::pi);
}

io::Json jsonOf(const Shift& shift) {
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

io::Json overlapsJson(const EsdFindings& findings) {
    io::Json list = io::Json::array();
    for (std::size_t index = 0; index < findings.before.overlaps.size(); ++index) {
        const Overlap& overlap = findings.layout.overlaps[index];
        const Shift& shift = findings.before.overlaps[index];
        io::Json entry{
            {"bursts",
             {findings.layout.segments[overlap.earlier].number, findings.layout.segments[overlap.earlier + 1].number}},
            {"lines", overlap.sceneLines.count()},
            {"spectral_separation_hz",
             shift.estimate.radiansPerLine / (2 * std::numbers::pi * findings.layout.lineInterval)}};
        if (findings.layout.isFrame()) entry["swath"] = findings.layout.columnsOf(overlap.earlier).name;
        entry.update(jsonOf(shift));
        entry["seam_step_rad"] = orNull(shift.estimate.phase);
        entry["seam_step_after_rad"] = orNull(seamAfter(findings, index));
        if (findings.applyAsked)
            entry["residual_lines"] = findings.after ? orNull(findings.after->overlaps[index].shift) : io::Json();
        entry["warnings"] = shift.warnings;
        list.push_back(entry);
    }
    return list;
}

Table tableOf(const EsdFindings& findings) {
    Table table{{"overlap", "Bursts"},
                {{"shift_lines", "Shift", 5, true},
                 {"sigma_lines", "Sigma", 5},
                 {"pixels", "Pixels", 0},
                 {"mean_coherence", "Coh. of all", 3},
                 {"seam_step_rad", "Seam (rad)", 3, true},
                 {"seam_step_after_rad", "After (rad)", 3, true},
                 {"coarse_shift_lines", "Coarse", 3, true},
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
        const Overlap& overlap = findings.layout.overlaps[index];
        const std::string swath =
            findings.layout.isFrame() ? findings.layout.columnsOf(overlap.earlier).name + ' ' : "";
        add(swath + std::to_string(findings.layout.segments[overlap.earlier].number), findings.layout.nameOf(overlap),
            findings.before.overlaps[index], seamAfter(findings, index));
    }
    const auto addWhole = [&](const std::string& key, const std::string& title, const EsdFindings& whole) {
        const auto predicted = whole.before.combined.shift ? std::optional(0.0) : std::nullopt;
        add(key, title, whole.before.combined, whole.after ? whole.after->combined.estimate.phase : predicted);
    };
    for (const EsdFindings& swath : findings.swaths)
        addWhole(swath.layout.swaths[0].name, swath.layout.swaths[0].name, swath);
    addWhole("all", "All", findings);
    return table;
}

void addPoint(Curve& curve, double x, const Shift& shift) {
    curve.x.push_back(x);
    curve.y.push_back(shift.shift.value_or(none));
    curve.sigma.push_back(shift.estimate.sigmaLines().value_or(none));
}

std::string describeConstantFit(std::optional<bool> fits) {
    if (!fits) return "cannot be tested";
    return *fits ? "fits all overlaps" : "does not fit all overlaps";
}

std::vector<Fact> listFacts(const EsdFindings& findings) {
    const Shift& combined = findings.before.combined;
    std::vector<Fact> facts{{"Shift", combined.text()}};
    for (const EsdFindings& swath : findings.swaths)
        facts.push_back({"Shift in " + swath.layout.swaths[0].name, swath.before.combined.text()});
    if (findings.applied && !findings.applied->isUniform()) facts.push_back({"Applied", findings.applied->text()});
    if (findings.trueShiftLines) facts.push_back({"True shift", signedText(*findings.trueShiftLines, 5) + " line"});
    if (findings.after) facts.push_back({"Residual", findings.after->combined.text()});
    const auto& coarse = combined.coarse;
    facts.insert(facts.end(),
                 {{"Ambiguity", fmt::format("±{:.4f} line", combined.estimate.ambiguityLines())},
                  {"From amplitude", coarse ? fmt::format("{} line, {} sample", signedText(coarse->offset.line, 3),
                                                          signedText(coarse->offset.sample, 3))
                                            : "not measured"},
                  {"One constant", describeConstantFit(findings.before.constantFits)},
                  {"Kept pixels", fmt::format("{} of {}", countText(combined.estimate.pixels),
                                              countText(combined.estimate.validPixels))}});
    if (const std::string setting = findings.selection.toolSetting(); !setting.empty())
        facts.push_back({"As its setting", setting});
    return facts;
}

std::string judge(const EsdFindings& findings) {
    return verdictOf(findings.judged(), findings.selection, findings.after.has_value());
}

std::vector<std::string> listWarnings(const EsdFindings& findings) {
    if (findings.applied) return findings.applied->warnings;
    std::vector<std::string> warnings = findings.before.warnings;
    const auto fits = [](const EsdFindings& swath) { return swath.before.constantFits != false; };
    if (!findings.swaths.empty() && findings.before.constantFits == false && std::ranges::all_of(findings.swaths, fits))
        std::ranges::replace(
            warnings, findings.before.misfitWarning,
            "One constant shift does not fit all overlaps, because the swaths differ. --apply-esd gives each its own.");
    for (const EsdFindings& swath : findings.swaths) {
        for (const std::string& warning : swath.before.warnings) {
            if (std::ranges::count(findings.before.warnings, warning) == 0)
                warnings.push_back(swath.layout.swaths[0].name + ": " + warning);
        }
    }
    return warnings;
}

double thresholdAt(int step) { return 1.0 * step / thresholdSteps; }

}  // namespace

Curve shiftByOverlap(const Diagnosis& diagnosis) {
    Curve curve;
    for (const Shift& overlap : diagnosis.overlaps) addPoint(curve, static_cast<double>(curve.x.size()), overlap);
    return curve;
}

Curve EsdFindings::shiftAlongRange() const {
    Curve curve;
    for (const auto& [sample, shift] : alongRange) addPoint(curve, sample, shift);
    return curve;
}

Curve EsdFindings::shiftByThreshold() const {
    Curve curve;
    for (int step = 0; step <= thresholdSteps; ++step) {
        curve.x.push_back(thresholdAt(step));
        curve.y.push_back(before.sweep[step].shiftLines.value_or(none));
    }
    return curve;
}

Curve EsdFindings::pixelsByThreshold() const {
    Curve curve;
    for (int step = 0; step <= thresholdSteps; ++step) {
        curve.x.push_back(thresholdAt(step));
        curve.y.push_back(static_cast<double>(before.sweep[step].pixels));
    }
    return curve;
}

io::Json toJson(const EsdFindings& findings) {
    const Diagnosis& before = findings.before;
    io::Json json = jsonOf(before.combined);
    if (findings.applyAsked) {
        json["residual_lines"] = findings.after ? orNull(findings.after->combined.shift) : io::Json();
        json["residual_sigma_lines"] =
            findings.after ? orNull(findings.after->combined.estimate.sigmaLines()) : io::Json();
    }
    if (findings.trueShiftLines) json["true_shift_lines"] = *findings.trueShiftLines;
    const std::string setting = findings.selection.toolSetting();
    json.update({{"constant_fits", orNull(before.constantFits)},
                 {"drifts_along_track", findings.drifts()},
                 {"meets_tolerance", orNull(findings.judged().meetsTolerance())},
                 {"verdict", judge(findings)},
                 {"tool_setting", setting.empty() ? io::Json() : io::Json(setting)},
                 {"highest_threshold", orNull(before.highestThreshold())},
                 {"overlaps", overlapsJson(findings)}});
    for (const auto& [sample, shift] : findings.alongRange)
        json["along_range"].push_back(
            {{"sample", sample}, {"shift_lines", orNull(shift.shift)}, {"pixels", shift.estimate.pixels}});
    for (int step = 0; step <= thresholdSteps; ++step) {
        const SweepPoint& point = before.sweep[step];
        json["sweep"].push_back(
            {{"threshold", thresholdAt(step)}, {"shift_lines", orNull(point.shiftLines)}, {"pixels", point.pixels}});
    }
    for (const EsdFindings& swath : findings.swaths) {
        json["swaths"].push_back({{"name", swath.layout.swaths[0].name}});
        json["swaths"].back().update(toJson(swath));
    }
    if (const auto& histogram = findings.phaseHistogram)
        json["phase_histogram"] = {{"phase_rad", histogram->x}, {"share", histogram->y}};
    return json;
}

Summary summarise(const EsdFindings& findings) {
    return {.verdict = judge(findings),
            .facts = listFacts(findings),
            .warnings = listWarnings(findings),
            .table = tableOf(findings)};
}

}  // namespace burstlens::inspections
