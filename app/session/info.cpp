#include "app/session/info.h"

#include "app/insar/dates.h"
#include "app/inspections/json.h"
#include "app/session/capture_list.h"
#include "app/session/open_sentinel1.h"

namespace burstlens {
namespace {

Json headOf(const std::string& format, Size size, const std::string& type) {
    return {{"format", format}, {"lines", size.lines}, {"samples", size.samples}, {"sample_type", type}};
}

Json overlapJson(int earlier, int lines, double separationHz, double lineInterval) {
    return {{"bursts", {earlier, earlier + 1}},
            {"lines", lines},
            {"spectral_separation_hz", separationHz},
            {"ambiguity_lines", 1 / (2 * separationHz * lineInterval)}};
}

Size storedSize(const std::vector<Burst>& bursts) {
    Size size;
    for (const Burst& burst : bursts)
        size = {size.lines + burst.size().lines, std::max(size.samples, burst.size().samples)};
    return size;
}

Json swathJson(const MatchedSwath& swath) {
    const std::vector<Burst>& bursts = swath.bursts[0];
    const Swath& first = bursts[0].swath();
    Json json{{"name", swath.choice.name},
              {"polarisation", swath.choice.polarisation},
              {"bursts", bursts.size()},
              {"lines", storedSize(bursts).lines},
              {"samples", storedSize(bursts).samples},
              {"lines_per_burst", first.linesPerBurst},
              {"line_interval_s", first.lineInterval},
              {"has_samples", swath.choice.hasSamples},
              {"overlaps", Json::array()}};
    for (std::size_t index = 0; index < bursts.size(); ++index) {
        const Burst& burst = bursts[index];
        json["burst_list"].push_back({{"burst", index + 1},
                                      {"azimuth_time", instantText(burst.start())},
                                      {"burst_id", orNull(burst.annotation().id)},
                                      {"valid_lines", {burst.validLines().first, burst.validLines().end - 1}}});
        if (index == 0 || overlapLines(bursts[index - 1], burst) == 0) continue;
        json["overlaps"].push_back(overlapJson(
            static_cast<int>(index), overlapLines(bursts[index - 1], burst),
            spectralSeparationHz(bursts[index - 1], burst, burst.delayOf(burst.centre().sample)), first.lineInterval));
    }
    if (swath.bursts.size() == 1) return json;
    json["matching_bursts"] = Json::array();
    for (const BurstMatch& match : swath.matches)
        json["matching_bursts"].push_back({match.reference + 1, match.secondary + 1});
    json["perpendicular_baseline_m"] = swath.matches.empty() ? Json() : Json(swath.perpendicularBaseline());
    json["burst_synchronisation_ms"] = swath.matches.empty() ? Json() : Json(1e3 * swath.worstLagSeconds());
    return json;
}

Json productJson(const Sentinel1Product& product) {
    return {{"path", product.path},
            {"mission", product.mission},
            {"mode", product.mode},
            {"product_type", product.type},
            {"start_time", instantText(product.start)},
            {"pass_direction", product.pass},
            {"absolute_orbit", product.absoluteOrbit},
            {"tracks", product.tracks},
            {"processor", product.processor.empty() ? Json() : Json(product.processor)}};
}

Result describeWithoutBursts(const Dataset& dataset, const Selection& selection) {
    const Sentinel1Product& product = *dataset.product;
    const Size size = chosenImage(product, selection).size;
    Result result{std::make_shared<Json>(headOf(dataset.format, size, product.type == "SLC" ? "CInt16" : "UInt16"))};
    (*result.summary)["products"] = Json::array({productJson(product)});
    (*result.summary)["swaths"] = Json::array();
    result.facts = {{"Format", dataset.format}, {"Date", instantText(product.start)}, {"Size", sizeText(size)}};
    for (const Swath& swath : product.swaths) {
        (*result.summary)["images"].push_back({{"name", swath.name},
                                               {"polarisation", swath.polarisation},
                                               {"lines", swath.size.lines},
                                               {"samples", swath.size.samples},
                                               {"has_samples", swath.hasSamples}});
        result.facts.push_back({swath.name + ' ' + swath.polarisation,
                                sizeText(swath.size) + (swath.hasSamples ? "" : ", annotation only")});
    }
    result.warnings = {dataset.path + ": " + whyNoBursts(product) + '.'};
    return result;
}

Result describeProducts(const std::vector<Dataset>& datasets, const Selection& selection) {
    if (datasets.size() == 1 && !datasets[0].product->hasBursts()) return describeWithoutBursts(datasets[0], selection);
    const std::vector<Date> dates = datesOf(datasets);
    const Swaths swaths = matchSwaths(dates, selection.orbits);
    const MatchedSwath& chosen = swaths.chosen(selection, dates);
    Result result{std::make_shared<Json>(headOf(datasets[0].format, storedSize(chosen.bursts[0]), "CInt16")),
                  {},
                  cardOf(dates, chosen),
                  swaths.warnings};
    result.facts.insert(result.facts.begin(), {"Format", datasets[0].format});
    Json& json = *result.summary;
    if (dates.size() == 2) json["temporal_baseline_days"] = temporalBaselineDays(chosen);
    for (std::size_t index = 0; index < dates.size(); ++index) {
        std::ranges::copy(geometryWarnings(chosen.bursts[index]), std::back_inserter(result.warnings));
        for (const auto& product : dates[index]) {
            json["products"].push_back(productJson(*product));
            json["products"].back().update({{"role", index == 0 ? "reference" : "secondary"},
                                            {"orbit_source", chosen.bursts[index][0].swath().orbitSource}});
        }
    }
    for (const MatchedSwath& swath : swaths.all) {
        json["swaths"].push_back(swathJson(swath));
        const std::vector<Burst>& bursts = swath.bursts[0];
        result.facts.push_back(
            {swath.choice.name + ' ' + swath.choice.polarisation,
             std::to_string(bursts.size()) + " bursts of " + sizeText(bursts[0].size()) +
                 (dates.size() == 2 ? ", " + std::to_string(swath.matches.size()) + " in common" : "") +
                 (swath.choice.hasSamples ? "" : ", annotation only")});
    }
    return result;
}

Json listJson(const Pair& pair) {
    Json swath{{"name", "bursts"},
               {"polarisation", nullptr},
               {"bursts", pair.bursts.back().number},
               {"line_interval_s", pair.lineInterval},
               {"overlaps", Json::array()}};
    for (const Overlap& overlap : pair.overlaps) {
        swath["overlaps"].push_back(overlapJson(pair.bursts[overlap.earlier].number, overlap.sceneLines.count(),
                                                overlap.separationHz.at(0.5), pair.lineInterval));
    }
    return swath;
}

}  // namespace

Result describeDatasets(const std::vector<Dataset>& datasets, const Selection& selection) {
    if (std::all_of(datasets.begin(), datasets.end(),
                    [](const Dataset& dataset) { return dataset.product != nullptr; })) {
        Result result = describeProducts(datasets, selection);
        for (const Fact& choice : selection.choices()) {
            if (choice.label != "swath" && choice.label != "pol" && choice.label != "orbits")
                result.warnings.push_back("--" + choice.label +
                                          " has no effect on what info says of a Sentinel-1 product.");
        }
        return result;
    }
    const Scene scene = makeScene(datasets, selection);
    const Dataset& first = datasets[0];
    Result result{
        std::make_shared<Json>(headOf(first.format, scene.reference.raster->size(), scene.reference.storedType)),
        {},
        scene.card,
        scene.warnings};
    Json& json = *result.summary;
    if (const auto& recording = first.recording) {
        json.update({{"lines", 1},
                     {"samples", recording->samples},
                     {"sample_rate_hz", orNull(recording->rateHz)},
                     {"centre_frequency_hz", orNull(recording->centreHz)}});
        addCaptures(*recording, result);
        return result;
    }
    for (const Dataset& dataset : datasets) {
        for (const Image& image : dataset.images) {
            const Size size = image.raster->size();
            json[&dataset == &first ? "images" : "secondary_images"].push_back({{"name", image.name},
                                                                                {"lines", size.lines},
                                                                                {"samples", size.samples},
                                                                                {"sample_type", image.storedType}});
            if (dataset.images.size() > 1)
                result.facts.push_back({"Holds", image.name + ", " + sizeText(size) + ", " + image.storedType});
        }
    }
    const Georeference& georeference = scene.reference.georeference;
    json["geotransform"] = orNull(georeference.transform);
    json["control_points"] = georeference.controlPoints.size();
    json["channels"] = scene.pictures[0].bands.size() + (scene.pictures[0].alpha ? 1 : 0);
    if (first.bursts) json["swaths"] = Json::array({listJson(*first.bursts)});
    if (datasets.size() > 1 && !scene.pair) result.warnings.push_back(scene.whyNoPair + '.');
    return result;
}

}  // namespace burstlens
