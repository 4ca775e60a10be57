#include "app/inspections/coherence/findings.h"

#include <fmt/format.h>

#include "app/inspections/json.h"
#include "app/inspections/offsets/coregistration.h"

namespace burstlens::inspections {
namespace {

std::string coherenceText(std::optional<double> value) { return value ? fixedText(*value, 4) : "none"; }

}  // namespace

std::string describeMisregistration(Position offset) {
    return fmt::format(
        "The pair is not coregistered: in the middle of the scene, the secondary lies {} lines and {} samples from the "
        "reference. The coherence reads too low until it is resampled. For a pair without orbits, --coregister or the "
        "Coregister button does that.",
        signedText(offset.line, 1), signedText(offset.sample, 1));
}

io::Json toJson(const CoherenceFindings& findings) {
    io::Json json{{"lines", findings.size.lines},
                  {"samples", findings.size.samples},
                  {"valid_pixels", findings.validPixels},
                  {"mean", orNull(findings.mean)},
                  {"median", orNull(findings.median)},
                  {"kept_share", orNull(findings.keptShare)},
                  {"effective_looks", findings.effectiveLooks},
                  {"noise_coherence", findings.noiseCoherence}};
    if (const auto& simulation = findings.simulation)
        json.update({{"true_mean", orNull(simulation->trueMean)}, {"expected_mean", simulation->expectedMean}});
    if (const auto& offset = findings.misregistration)
        json.update({{"offset_lines", offset->line}, {"offset_samples", offset->sample}});
    if (findings.esd) findings.esd->addTo(json);
    if (findings.appliedOffset) addAppliedOffset(*findings.appliedOffset, json);
    return json;
}

Summary summarise(const CoherenceFindings& findings) {
    Summary summary{.facts = {{"Mean", coherenceText(findings.mean)}}};
    if (const auto& simulation = findings.simulation) {
        summary.facts.push_back({"True mean", coherenceText(simulation->trueMean)});
        summary.facts.push_back({"Theory expects", coherenceText(simulation->expectedMean)});
    }
    summary.facts.insert(
        summary.facts.end(),
        {{"Median", coherenceText(findings.median)},
         {"Kept", findings.keptShare ? fmt::format("{:.1f} %", 100 * *findings.keptShare) : "none"},
         {"Effective looks", fmt::format("{:.1f} of {}", findings.effectiveLooks, countText(findings.windowPixels))},
         {"Pure noise reads", fixedText(findings.noiseCoherence, 3)},
         {"Size", pixelSizeText(findings.size)},
         {"Valid pixels", countText(findings.validPixels)}});
    if (findings.validPixels == 0)
        summary.warnings.emplace_back("No pixel is valid in both images, so there is no coherence.");
    if (!findings.whyFftOnHost.empty()) summary.warnings.push_back(findings.whyFftOnHost + '.');
    if (findings.misregistration) summary.warnings.push_back(describeMisregistration(*findings.misregistration));
    if (findings.esd) findings.esd->addTo(summary);
    if (findings.appliedOffset) addAppliedOffset(*findings.appliedOffset, summary);
    return summary;
}

}  // namespace burstlens::inspections
