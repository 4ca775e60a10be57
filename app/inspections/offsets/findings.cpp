#include "app/inspections/offsets/findings.h"

#include <fmt/format.h>
#include <algorithm>
#include "app/inspections/json.h"

namespace burstlens::inspections {

Curve OffsetFindings::correlations() const {
    constexpr int bins = 50;
    Curve counts{.y = std::vector<double>(bins)};
    for (int bin = 0; bin < bins; ++bin) counts.x.push_back((bin + 0.5) / bins);
    for (const insar::MeasuredPatch& patch : grid->patches)
        counts.y[std::min(bins - 1, static_cast<int>(patch.found.correlation * bins))] += 1;
    return counts;
}

Table OffsetFindings::patchTable() const {
    Table table{.heading = {"patch", "Patch"},
                .columns = {{"line", "Line", 1},
                            {"sample", "Sample", 1},
                            {"offset_lines", "Offset, lines", 3, true},
                            {"offset_samples", "Offset, samples", 3, true},
                            {"correlation", "Correlation", 2},
                            {"residual_pixels", "Residual", 3},
                            {"kept", "Kept"}}};
    for (const insar::MeasuredPatch& patch : grid->patches) {
        const auto ifFound = [&](double value) {
            return patch.found.correlation > 0 ? std::optional(value) : std::nullopt;
        };
        const std::string number = std::to_string(table.rows.size() + 1);
        table.rows.push_back(
            {number,
             number,
             {patch.centre.line, patch.centre.sample, ifFound(patch.found.offset.line),
              ifFound(patch.found.offset.sample), patch.found.correlation,
              fit ? ifFound(fit->residualOf(patch)) : std::nullopt, isKept(table.rows.size()) ? 1 : 0}});
    }
    return table;
}

io::Json toJson(const OffsetFindings& findings) {
    const auto& [grid, fit, centre, askedDegree, whyFftOnHost] = findings;
    return {{"offset_lines", centre ? io::Json(centre->line) : io::Json()},
            {"offset_samples", centre ? io::Json(centre->sample) : io::Json()},
            {"rms_pixels", fit ? io::Json(fit->rmsPixels) : io::Json()},
            {"patches", grid->patches.size()},
            {"patches_kept", findings.keptCount()},
            {"degree", fit ? io::Json(fit->degree) : io::Json()}};
}

Summary summarise(const OffsetFindings& findings) {
    Summary summary{
        .facts = {{"Patches kept", fmt::format("{} of {}", findings.keptCount(), findings.grid->patches.size())}}};
    if (!findings.whyFftOnHost.empty()) summary.warnings.push_back(findings.whyFftOnHost + '.');
    if (!findings.fit || !findings.atCentre) {
        summary.facts.insert(summary.facts.begin(), {"Offset", "none"});
        summary.warnings.emplace_back(findings.grid->patches.empty()
                                          ? "The images share too few pixels for a patch of 16 × 16."
                                          : "Too few patches agree on an offset. The images may show different ground. "
                                            "If not, try a larger patch or a lower threshold.");
        return summary;
    }
    const insar::OffsetFit& fit = *findings.fit;
    summary.facts.insert(
        summary.facts.begin(),
        {"Offset at the centre", fmt::format("{} lines, {} samples", signedText(findings.atCentre->line, 3),
                                             signedText(findings.atCentre->sample, 3))});
    summary.facts.push_back({"RMS residual", fixedText(fit.rmsPixels, 3) + " px"});
    if (fit.degree > 0)
        summary.facts.push_back(
            {"Stretch in 1,000 px", fmt::format("{} lines, {} samples", signedText(fit.coefficients[1].line, 3),
                                                signedText(fit.coefficients[2].sample, 3))});
    if (fit.degree < findings.askedDegree)
        summary.warnings.push_back(fmt::format("The kept patches are too few for degree {}, so the fit has degree {}.",
                                               findings.askedDegree, fit.degree));
    return summary;
}

}  // namespace burstlens::inspections
