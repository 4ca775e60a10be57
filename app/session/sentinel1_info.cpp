#include "app/session/sentinel1_info.h"

#include <fmt/format.h>

#include <numbers>

#include "app/session/open_sentinel1.h"

namespace burstlens::session {
namespace {

/// The size of the bursts stacked, as a measurement file holds them.
Size storedSize(const std::vector<Burst>& bursts) {
    Size size;
    for (const Burst& burst : bursts)
        size = {size.lines + burst.size().lines, std::max(size.samples, burst.size().samples)};
    return size;
}

io::Json swathJson(const insar::MatchedSwath& swath) {
    const std::vector<Burst> bursts = swath.bursts(0);
    const Swath& first = bursts[0].swath();
    io::Json json{{"name", swath.choice.name},
                  {"polarisation", swath.choice.polarisation},
                  {"bursts", bursts.size()},
                  {"lines", storedSize(bursts).lines},
                  {"samples", storedSize(bursts).samples},
                  {"lines_per_burst", first.linesPerBurst},
                  {"line_interval_s", first.lineInterval},
                  {"has_samples", swath.choice.hasSamples},
                  {"overlaps", io::Json::array()}};
    for (std::size_t index = 0; index < bursts.size(); ++index) {
        const Burst& burst = bursts[index];
        json["burst_list"].push_back({{"burst", index + 1},
                                      {"azimuth_time", instantText(burst.start())},
                                      {"burst_id", inspections::orNull(burst.annotation().id)},
                                      {"valid_lines", {burst.validLines().first, burst.validLines().end - 1}}});
        if (index == 0 || overlapLines(bursts[index - 1], burst) == 0) continue;
        const double separationHz =
            spectralSeparationHz(bursts[index - 1], burst, burst.delayOf(burst.centre().sample));
        json["overlaps"].push_back(overlapJson(static_cast<int>(index), overlapLines(bursts[index - 1], burst),
                                               separationHz, first.lineInterval));
    }
    const insar::Viewing viewing = insar::viewingOf(bursts[bursts.size() / 2]);
    json.update({{"wavelength_m", viewing.wavelength}, {"incidence_deg", viewing.incidence * 180 / std::numbers::pi}});
    if (swath.matches.empty()) return json;
    const std::vector<insar::BurstMatch>& matches = swath.matches[0];
    json["matching_bursts"] = io::Json::array();
    for (const insar::BurstMatch& match : matches)
        json["matching_bursts"].push_back({match.reference + 1, match.secondary + 1});
    json["perpendicular_baseline_m"] =
        matches.empty() ? io::Json() : io::Json(swath.middleMatch(1).baseline.perpendicular);
    json["height_of_ambiguity_m"] =
        matches.empty() ? io::Json() : io::Json(viewing.heightOfAmbiguity(swath.middleMatch(1).baseline.perpendicular));
    json["burst_synchronisation_ms"] = matches.empty() ? io::Json() : io::Json(1e3 * swath.worstLagSeconds(1));
    return json;
}

io::Json productJson(const Acquisition& product) {
    const Overpass& overpass = product.overpass.value();
    return {{"path", product.path},
            {"mission", overpass.mission},
            {"mode", overpass.mode},
            {"product_type", overpass.productType},
            {"start_time", instantText(overpass.start)},
            {"pass_direction", overpass.direction},
            {"absolute_orbit", overpass.absoluteOrbit},
            {"tracks", overpass.tracks},
            {"processor", overpass.processorVersion.empty() ? io::Json() : io::Json(overpass.processorVersion)}};
}

const char* samplesNote(bool hasSamples) { return hasSamples ? "" : ", annotation only"; }

Report describeWithoutBursts(const Product& product, const Selection& selection) {
    const Acquisition& date = *product.satelliteDate();
    const RadarChannel& chosen = chooseWholeImage(date, selection);
    Report report{.json = formatAndSizeJson(product.format, chosen.layout.size, chosen.storedType)};
    report.json["products"] = io::Json::array({productJson(date)});
    report.json["swaths"] = io::Json::array();
    report.summary.facts = {{"Format", product.format},
                            {"Date", instantText(date.overpass->start)},
                            {"Size", sizeText(chosen.layout.size)}};
    for (const RadarChannel& channel : date.channels) {
        const Size size = channel.layout.size;
        report.json["images"].push_back({{"name", channel.name},
                                         {"polarisation", channel.polarisation},
                                         {"lines", size.lines},
                                         {"samples", size.samples},
                                         {"has_samples", channel.hasSamples}});
        report.summary.facts.push_back(
            {channel.name + ' ' + channel.polarisation, sizeText(size) + samplesNote(channel.hasSamples)});
    }
    report.summary.warnings = {fmt::format("{}: {}.", product.path, insar::whyNoBursts(*date.overpass))};
    return report;
}

Report describeBursts(const std::vector<Product>& products, const Selection& selection) {
    std::vector<insar::Date> dates = sortIntoDates(products);
    Report report;
    inspections::Summary& summary = report.summary;
    summary.warnings = useChosenOrbits(dates, selection);
    const std::vector<insar::MatchedSwath> swaths = insar::matchSwaths(dates);
    const insar::MatchedSwath& chosen =
        *insar::chooseSwaths(swaths, dates, selection.swath, selection.polarisation).at(0);

    report.json = formatAndSizeJson(products[0].format, storedSize(chosen.bursts(0)), "CInt16");
    summary.facts = describeDates(dates, chosen, dates.size() > 2);
    for (insar::DateIndex date = 0; dates.size() > 2 && date < dates.size(); ++date)
        summary.facts.push_back({fmt::format("Date {}", date + 1),
                                 fmt::format("{}, baseline {} m", dayText(dates[date].overpass().start),
                                             signedText(date > 0 && !chosen.choice.bursts.empty()
                                                            ? chosen.middleMatch(date).baseline.perpendicular
                                                            : 0,
                                                        1))});
    std::ranges::copy(insar::describeRepeats(dates), std::back_inserter(summary.warnings));
    summary.facts.insert(summary.facts.begin(), {"Format", products[0].format});
    if (dates.size() == 2) report.json["temporal_baseline_days"] = chosen.temporalBaselineDays(1);
    for (insar::DateIndex date = 0; date < dates.size(); ++date) {
        const std::vector<Burst> bursts = chosen.bursts(date);
        std::ranges::copy(insar::geometryWarnings(bursts), std::back_inserter(summary.warnings));
        for (const Acquisition& slice : dates[date].slices) {
            io::Json json = productJson(slice);
            json.update(
                {{"role", date == 0 ? "reference" : "secondary"}, {"orbit_source", bursts[0].swath().orbitSource}});
            report.json["products"].push_back(json);
        }
    }
    for (const insar::MatchedSwath& swath : swaths) {
        report.json["swaths"].push_back(swathJson(swath));
        const std::string inCommon = dates.size() == 2 ? fmt::format(", {} in common", swath.choice.bursts.size()) : "";
        summary.facts.push_back(
            {swath.choice.name + ' ' + swath.choice.polarisation,
             fmt::format("{} bursts of {}{}{}", swath.segments[0].size(), sizeText(swath.segments[0][0].burst->size()),
                         inCommon, samplesNote(swath.choice.hasSamples))});
    }
    return report;
}

}  // namespace

Report describeSentinel1(const std::vector<Product>& products, const Selection& selection) {
    const bool isWholeImage = products.size() == 1 && !products[0].satelliteDate()->hasBurstGeometry();
    Report report = isWholeImage ? describeWithoutBursts(products[0], selection) : describeBursts(products, selection);
    for (const Choice* choice : madeChoices(selection)) {
        if (choice->among != ChoiceOf::Swaths && choice->among != ChoiceOf::Orbits)
            report.summary.warnings.push_back(
                fmt::format("--{} has no effect on what info says of a Sentinel-1 product.", choice->name));
    }
    return report;
}

io::Json formatAndSizeJson(const std::string& format, Size size, const std::string& storedType) {
    return {{"format", format}, {"lines", size.lines}, {"samples", size.samples}, {"sample_type", storedType}};
}

io::Json overlapJson(int earlier, int lines, double separationHz, double lineInterval) {
    return {{"bursts", {earlier, earlier + 1}},
            {"lines", lines},
            {"spectral_separation_hz", separationHz},
            {"ambiguity_lines", 1 / (2 * separationHz * lineInterval)}};
}

}  // namespace burstlens::session
