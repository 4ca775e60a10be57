#include "app/inspections/interferogram/findings.h"

#include <fmt/format.h>

#include <numbers>

#include "app/inspections/coherence/findings.h"
#include "app/inspections/interferogram/motion_profile.h"
#include "app/inspections/json.h"
#include "app/inspections/offsets/coregistration.h"
#include "app/inspections/result.h"
#include "app/io/text/json_file.h"

namespace burstlens::inspections {
namespace {

/// 25 cells of noise agree to about 0.2.
constexpr double leastReferenceAgreement = 0.5;

io::Json profileJson(const MotionProfile& profile) {
    const auto onlyIf = [](bool isKnown, const io::Json& value) { return isKnown ? value : io::Json(); };
    io::Json json{{"distance_m", onlyIf(profile.isInMetres, profile.distances)},
                  {"displacement_cm", onlyIf(profile.isInCentimetres, profile.values)},
                  {"peak_to_trough_cm", onlyIf(profile.isInCentimetres, orNull(profile.peakToTrough()))},
                  {"lowest_coherence", orNull(profile.lowestCoherence)}};
    if (!profile.isInCentimetres) json["unwrapped_rad"] = profile.values;
    return json;
}

void addMotionFacts(const InterferogramFindings& findings, Summary& summary) {
    if (findings.fringeCm) summary.facts.push_back({"One fringe", fixedText(*findings.fringeCm, 2) + " cm"});
    if (findings.fringeCm || findings.displacementCm) {
        summary.facts.push_back(
            {"Displacement",
             fmt::format("{}; positive is towards the satellite, from the earlier date to the later",
                         findings.displacementCm
                             ? fmt::format("from {} to {} cm", signedText(findings.displacementCm->low, 2),
                                           signedText(findings.displacementCm->high, 2))
                             : "wrapped")});
    }
    if (findings.heightOfAmbiguity)
        summary.facts.push_back({"Height of ambiguity", fixedText(*findings.heightOfAmbiguity, 0) + " m"});
    if (findings.reference && findings.hasPhase)
        summary.facts.push_back({"Reference phase", signedText(findings.reference->phase, 3) + " rad"});
    if (!findings.profile) return;
    const MotionProfile& profile = *findings.profile;
    if (const auto span = profile.peakToTrough())
        summary.facts.push_back(
            {"Peak to trough", fixedText(*span, 2) + (profile.isInCentimetres ? " cm" : " rad") + " along the line"});
    if (const std::string why = profile.whyStopped(); !why.empty()) summary.warnings.push_back(why);
    if (!profile.isInCentimetres)
        summary.warnings.emplace_back(
            "The profile is in radians, since the wavelength is not known. Give it with --wavelength, or under "
            "Advanced.");
}

void addProductFacts(const InterferogramFindings& findings, const PhaseProduct& product, Summary& summary) {
    summary.facts.push_back({"Phase", fmt::format("{}, in {}{}", product.isWrapped() ? "wrapped" : "unwrapped",
                                                  product.band, product.maker.empty() ? "" : ", by " + product.maker)});
    if (!product.coherenceName.empty()) summary.facts.push_back({"Coherence from", product.coherenceName});
    if (product.dates)
        summary.facts.push_back({"Dates", dayText((*product.dates)[0]) + " and " + dayText((*product.dates)[1])});
    std::ranges::copy(product.warnings, std::back_inserter(summary.warnings));
    const double span = findings.values ? findings.values->high - findings.values->low : 0;
    if (product.isWrapped() && span > 2.01 * std::numbers::pi)
        summary.warnings.emplace_back(
            "The values span more than 2π, so they are no wrapped phase in radians. They are wrapped all the same.");
    if (product.isUnitAssumed && span > 0 && span < 1)
        summary.warnings.push_back(
            fmt::format("The values are taken as radians, and span only {}. If they are metres, say so with --holds "
                        "metres-away or metres-towards, or with \"Its values are\".",
                        roughText(span, 2)));
}

void addPhaseWarnings(const InterferogramFindings& findings, std::vector<std::string>& warnings) {
    if (findings.validCells == 0) warnings.emplace_back("No cell has data, so there is no phase.");
    if (findings.coherence && findings.coherence->misregistration)
        warnings.push_back(describeMisregistration(*findings.coherence->misregistration));
    if (findings.remains == InterferogramFindings::Remains::Topography)
        warnings.push_back("Without a DEM, the topography is still in the phase and the displacement" +
                           (findings.heightOfAmbiguity
                                ? fmt::format(": {:.0f} m of height make one fringe.", *findings.heightOfAmbiguity)
                                : ".") +
                           " Give one with --dem, or with File > DEM.");
    if (findings.remains == InterferogramFindings::Remains::Unknown && !findings.product && findings.fringeCm)
        warnings.emplace_back(
            "No orbits were used for these images. Unless they were flattened before, the flat Earth and the "
            "topography are in the displacement.");
    if (findings.reference && findings.reference->agreement < leastReferenceAgreement)
        warnings.emplace_back(
            "The phase around the reference place is noisy or steep, so the displacement's 0 is uncertain.");
    if (findings.reference && findings.hasPhase && !findings.fringeCm)
        warnings.emplace_back(
            "The reference place has no effect without a wavelength, since there is no displacement.");
    if (!findings.whyFftOnHost.empty()) warnings.push_back(findings.whyFftOnHost + '.');
}

}  // namespace

io::Json toJson(const InterferogramFindings& findings) {
    io::Json json{{"lines", findings.size.lines},
                  {"samples", findings.size.samples},
                  {"valid_pixels", findings.validCells},
                  {"mean_coherence", findings.coherence ? orNull(findings.coherence->mean) : io::Json()},
                  {"residues_before", findings.residuesBefore},
                  {"residues", findings.residues},
                  {"fringe_cm", orNull(findings.fringeCm)},
                  {"height_of_ambiguity_m", orNull(findings.heightOfAmbiguity)}};
    if (const auto& coherence = findings.coherence)
        json.update({{"kept_share", orNull(coherence->keptShare)},
                     {"effective_looks", orNull(coherence->effectiveLooks)},
                     {"noise_coherence", orNull(coherence->noise)}});
    if (findings.product) json["holds"] = findings.product->isWrapped() ? "wrapped" : "unwrapped";
    if (const auto& range = findings.displacementCm) json["displacement_range_cm"] = {range->low, range->high};
    if (findings.appliedOffset) addAppliedOffset(*findings.appliedOffset, json);
    if (const auto& viewing = findings.viewing)
        json.update(
            {{"wavelength_m", viewing->wavelength}, {"incidence_deg", viewing->incidence * 180 / std::numbers::pi}});
    if (!findings.hasPhase) json["residues"] = json["residues_before"] = nullptr;
    if (findings.reference && findings.hasPhase) json["reference_phase_rad"] = findings.reference->phase;
    if (findings.profile) json["measure_line"] = profileJson(*findings.profile);
    if (findings.esd) findings.esd->addTo(json);
    return json;
}

Summary summarise(const InterferogramFindings& findings) {
    Summary summary;
    if (const auto& coherence = findings.coherence) {
        summary.facts = {
            {"Mean coherence", coherence->mean ? fixedText(*coherence->mean, 4) : "none"},
            {"Kept", coherence->keptShare ? fmt::format("{:.1f} %", 100 * *coherence->keptShare) : "none"}};
        if (coherence->effectiveLooks)
            summary.facts.push_back({"Effective looks", fixedText(*coherence->effectiveLooks, 1)});
    }
    if (!findings.product || findings.product->isWrapped())
        summary.facts.push_back({"Residues", fmt::format("{}, of {} before the filter", countText(findings.residues),
                                                         countText(findings.residuesBefore))});
    summary.facts.push_back({"Size", pixelSizeText(findings.size)});
    summary.facts.push_back({"Valid cells", countText(findings.validCells)});
    if (findings.product) addProductFacts(findings, *findings.product, summary);
    if (findings.appliedOffset) addAppliedOffset(*findings.appliedOffset, summary);
    addMotionFacts(findings, summary);
    addPhaseWarnings(findings, summary.warnings);
    if (findings.esd) findings.esd->addTo(summary);
    return summary;
}

}  // namespace burstlens::inspections
