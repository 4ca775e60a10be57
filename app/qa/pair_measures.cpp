#include "app/inspections/coherence/coherence_inspection.h"
#include "app/inspections/esd/esd_inspection.h"
#include "app/qa/measuring.h"

namespace burstlens::qa {
namespace {

void measureShift(QaItem& item, const inspections::Input& input, const Measuring& how, Context& context) {
    inspections::Parameters parameters = how.parameters.at(&inspections::esdInspection());
    parameters.edit<inspections::EsdSettings>(
        [](inspections::EsdSettings& settings) { settings.appliesShift = false; });
    const inspections::Result result = inspections::esdInspection().analyse(input, parameters, context);
    const inspections::Shift& combined = result.findings<inspections::EsdFindings>()->before.combined;
    if (combined.shift) item.measures["esd_shift_lines"] = *combined.shift;
    if (const auto sigma = combined.estimate.sigmaLines()) {
        item.measures["esd_sigma_lines"] = *sigma;
    } else {
        item.details["esd_sigma_lines"] = result.summary().verdict;
    }
}

Layer measureSwath(QaItem& item, const inspections::Input& input, const Measuring& how, Context& context) {
    if (!input.pair()) throw Error(input.whyNoPair);
    const bool hasOverlaps = inspections::whyNoOverlaps(input).empty();
    inspections::Parameters parameters = how.parameters.at(&inspections::coherenceInspection());
    if (!hasOverlaps)
        parameters.edit<inspections::CoherenceSettings>(
            [](inspections::CoherenceSettings& settings) { settings.esd.isApplied = false; });
    const inspections::Result result = inspections::coherenceInspection().analyse(input, parameters, context);
    const inspections::CoherenceFindings& coherence = *result.findings<inspections::CoherenceFindings>();
    item.measures["coherence"] = coherence.mean.value_or(0);
    if (coherence.misregistration)
        item.addFault(Status::Fail,
                      "Not coregistered. " + inspections::describeMisregistration(*coherence.misregistration));
    if (const auto& match = input.stack()->dates[1].match)
        item.measures.insert(
            {{"baseline_m", match->baseline.perpendicular}, {"synchronisation_ms", 1e3 * match->lagSeconds}});
    if (hasOverlaps) {
        measureShift(item, input, how, context);
    } else {
        item.notes.emplace_back("The pair has no overlap, so no ESD shift.");
    }
    return inspections::coherenceInspection().layer(input, parameters, {}, context);
}

/// One bad swath spoils a frame, so the pair gets the worst coherence, and the swaths' shifts must agree. Returns the
/// name of the worst.
std::string poolSwaths(QaItem& item, const std::map<std::string, QaItem>& swaths) {
    const auto& [worstName, worst] =
        *std::ranges::min_element(swaths, {}, [](const auto& swath) { return swath.second.measures.at("coherence"); });
    item.measures = worst.measures;
    item.details = worst.details;
    item.details["coherence"] = "in " + worstName;
    double weights = 0;
    double weighted = 0;
    for (const auto& [name, swath] : swaths) {
        for (const std::string& reason : swath.reasons)
            item.addFault(swath.status, reason + " This is in " + name + '.');
        for (const char* measure : {"coherence", "esd_shift_lines"}) {
            if (const auto value = swath.measure(measure)) item.measures[measure + ('_' + lowerCase(name))] = *value;
        }
        if (!swath.measure("esd_shift_lines") || !swath.measure("esd_sigma_lines")) continue;
        const double weight = std::pow(std::max(1e-6, swath.measures.at("esd_sigma_lines")), -2);
        weights += weight;
        weighted += weight * swath.measures.at("esd_shift_lines");
    }
    if (weights == 0) return worstName;
    item.details.erase("esd_sigma_lines");
    item.measures["esd_shift_lines"] = weighted / weights;
    item.measures["esd_sigma_lines"] = 1 / std::sqrt(weights);
    double& farthest = item.measures["swath_disagreement_lines"];
    for (const auto& [name, swath] : swaths) {
        if (!swath.measure("esd_shift_lines") || !swath.measure("esd_sigma_lines")) continue;
        const double beyondError = std::abs(swath.measures.at("esd_shift_lines") - weighted / weights) -
                                   4 * swath.measures.at("esd_sigma_lines");
        farthest = std::max(farthest, beyondError);
    }
    return worstName;
}

}  // namespace

Layer measurePair(QaItem& item, const session::OpenData& data, const Measuring& how, Context& context) {
    const std::map<std::string, insar::BurstSpan> bursts = data.selection.burstsBySwath();
    if (bursts.size() < 2) return measureSwath(item, data.input, how, context);
    std::map<std::string, QaItem> swaths;
    std::map<std::string, Layer> layers;
    for (const auto& [name, span] : bursts) {
        session::Selection one = data.selection;
        one.chooseBursts({{name, span}});
        layers[name] = measureSwath(swaths[name], session::openData(data.products, one).input, how, context);
    }
    return layers.at(poolSwaths(item, swaths));
}

}  // namespace burstlens::qa
