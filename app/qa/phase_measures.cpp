// The measures of interferograms that another processor has finished.
#include "app/engine/measures.h"
#include "app/inspections/interferogram/findings.h"
#include "app/inspections/interferogram/interferogram_inspection.h"
#include "app/qa/measuring.h"

namespace burstlens::qa {

Layer measureInterferogram(QaItem& item, const inspections::Input& input, Context& context) {
    const inspections::Inspection& inspection = inspections::interferogramInspection();
    inspections::Parameters parameters = inspection.defaults();
    parameters.assign("filter", "0");
    parameters.assign("threshold", "0");
    const inspections::Result result = inspection.analyse(input, parameters, context);
    const inspections::InterferogramFindings& found = *result.findings<inspections::InterferogramFindings>();
    item.subject = Subject::Interferogram;
    const auto valid = static_cast<double>(found.validCells);
    item.measures["no_data_share"] = 1 - valid / static_cast<double>(found.size.pixels());
    if (found.coherence && found.coherence->mean) item.measures["coherence"] = *found.coherence->mean;
    if (found.hasPhase && valid > 0) item.measures["residue_share"] = static_cast<double>(found.residuesBefore) / valid;
    return inspection.layer(input, parameters, {}, context);
}

Layer measureClosure(QaItem& item, const inspections::Input& input, Context& context) {
    if (!input.network) throw FileError(input.path, "these are not the unwrapped interferograms of one stack");
    const insar::PhaseNetwork& network = *input.network;
    // Files in metres that name no wavelength are taken for Sentinel-1's, which sets the size of a cycle.
    const insar::ReferredNetwork referred(network, std::nullopt, input.wavelength(0.0555), context);
    const std::vector<RasterPtr> closures = referred.closures();
    if (closures.empty()) {
        item.isJudged = false;
        item.notes.emplace_back(
            "No triangles. No three of its interferograms join three dates, so none can be checked.");
        return {};
    }
    // An interferogram with an unwrapping error spoils every triangle that it is in.
    const auto triangles = insar::trianglesOf(referred.arcs());
    std::map<std::size_t, std::vector<double>> sharesOfArc;
    double& worst = item.measures["closure_error_share"];
    for (std::size_t index = 0; index < closures.size(); ++index) {
        const double share = momentsOf(insar::countClosureErrors({closures[index]}), context).mean();
        worst = std::max(worst, share);
        for (const std::size_t arc : triangles[index]) sharesOfArc[arc].push_back(share);
    }
    std::vector<std::string> suspects;
    for (const auto& [index, shares] : sharesOfArc) {
        const insar::Arc& arc = referred.arcs()[index];
        if (worst > 0 && std::ranges::min(shares) >= worst / 2)
            suspects.push_back(isoDayText(network.dates[arc.first]) + " to " + isoDayText(network.dates[arc.second]));
    }
    if (!suspects.empty()) item.details["closure_error_share"] = "most likely " + joined(suspects, " or ");
    return {.colour = {insar::countClosureErrors(closures), Quantity::Value, Range{0, 1}}};
}

}  // namespace burstlens::qa
