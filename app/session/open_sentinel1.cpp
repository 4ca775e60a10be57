#include "app/session/open_sentinel1.h"

#include "app/engine/file_error.h"
#include "app/geometry/scene_geometry.h"
#include "app/insar/dates.h"
#include "app/io/gdal/gdal_access.h"

namespace burstlens {
namespace {

Sampling samplingWithoutBursts(const Swath& swath) {
    constexpr int steps = 16;
    Sampling sampling{swath.lineInterval, swath.rangeSamplingRate};
    if (swath.dopplerCentroids.empty() || swath.rangeSamplingRate <= 0) return sampling;
    const RangePolynomial& centroid = nearestRecord(swath.dopplerCentroids, swath.size.lines * swath.lineInterval / 2);
    for (int step = 0; step <= steps; ++step)
        sampling.centroidHz.values.push_back(
            centroid.at(swath.nearDelay + (swath.size.samples - 1.0) * step / steps / swath.rangeSamplingRate));
    return sampling;
}

void warnOfUnusedChoices(const Sentinel1Product& product, Scene& scene) {
    for (const Fact& choice : scene.selection.choices()) {
        if (choice.label != "swath" && choice.label != "pol")
            scene.warnings.push_back("--" + choice.label + " has no effect on a product without bursts.");
    }
    for (const Dataset& dataset : scene.datasets) {
        if (dataset.product.get() != &product)
            scene.warnings.push_back(shortName(dataset.path) +
                                     " is not used: a product without bursts is shown alone.");
    }
}

/// Shows the image of a GRD, stripmap or wave-mode product as it is.
void useWithoutBursts(const Sentinel1Product& product, Scene& scene) {
    scene.whyNoPair = product.path + ": " + whyNoBursts(product);
    Selection& selection = scene.selection;
    warnOfUnusedChoices(product, scene);
    const Swath* swath = &chosenImage(product, selection);
    if (!swath->hasSamples)
        throw Error(scene.whyNoPair + ". Its measurement file is missing too, so there is no image to show");
    scene.title = shortName(product.path);
    scene.reference = {swath->polarisation, {}, swath->openSamples(), product.type == "SLC" ? "CInt16" : "UInt16"};
    scene.isAmplitude = true;
    if (product.type == "SLC") scene.reference.sampling = samplingWithoutBursts(*swath);
    Georeference& georeference = scene.reference.georeference;
    for (const GridPoint& point : swath->grid) {
        georeference.controlPoints.push_back(
            {point.line + 0.5, point.sample + 0.5, point.ground.longitude, point.ground.latitude, point.ground.height});
    }
    georeference.crs = "EPSG:4326";
    georeference.spacing = swath->spacing;
    completeGeoreference(georeference, swath->size);
    for (const Swath& other : product.swaths)
        scene.swaths.push_back({other.name, other.polarisation, {}, other.hasSamples});
    selection = {.swath = swath->name, .polarisation = swath->polarisation};
    scene.card = {{"Product", product.mission + ' ' + swath->name + ' ' + product.type + ' ' + swath->polarisation},
                  {"Date", instantText(product.start).substr(0, 10)}};
}

/// Indices into the swath's usable bursts.
std::vector<std::size_t> chosenBursts(const MatchedSwath& swath, Scene& scene) {
    const std::vector<int>& usable = swath.choice.bursts;
    const BurstSpan whole{usable.front(), usable.back()};
    const BurstSpan span = scene.selection.bursts.value_or(whole);
    const std::string& path = scene.datasets[0].path;
    if (span.last > std::ssize(swath.bursts[0])) {
        throw FileError(path, "there is no burst " + std::to_string(span.last) + "; " + swath.choice.name + " has " +
                                  std::to_string(swath.bursts[0].size()));
    }
    std::vector<std::size_t> chosen;
    for (std::size_t index = 0; index < usable.size(); ++index) {
        if (usable[index] >= span.first && usable[index] <= span.last) chosen.push_back(index);
    }
    if (chosen.empty())
        throw FileError(path, "the pair has no burst in common among " + span.text() + "; it has " + whole.text());
    if (std::ssize(chosen) <= span.last - span.first) {
        scene.warnings.push_back("Only " + std::to_string(chosen.size()) + " of the bursts " + span.text() +
                                 " are in both dates.");
    }
    scene.selection.bursts = span;
    return chosen;
}

TerrainPtr terrainUnder(const BurstLayout& layout, Scene& scene) {
    if (scene.selection.dem.empty()) {
        if (scene.selection.demDatum != DemDatum::Automatic)
            scene.warnings.emplace_back("--dem-datum has no effect without --dem.");
        scene.card.push_back({"Terrain", "annotated height; topographic phase remains"});
        return nullptr;
    }
    // The DEM's own heights are not known yet. It will not be further than this from the product's grid.
    constexpr float marginMetres = 3000;
    const SceneGeometry rough(layout, nullptr);
    const Burst& middle = layout.bursts[layout.bursts.size() / 2].burst;
    DemRequest request{scene.selection.dem,
                       scene.selection.demDatum,
                       rough.outline({std::max(-1000.0F, rough.heightRange().low - marginMetres),
                                      rough.heightRange().high + marginMetres}),
                       {},
                       middle.annotatedHeight(middle.centre().line)};
    constexpr int probes = 64;
    for (int index = 0; index < probes * probes; ++index) {
        const int row = index / probes;
        request.probes.push_back(rough.locate(
            {(row + 0.5) * layout.size.lines / probes, (index % probes + 0.5) * layout.size.samples / probes}));
    }
    const Dem dem = readDem(request);

    scene.card.push_back({"Terrain", shortName(request.path) + ": " + dem.datumNote});
    if (dem.missingShare > 0) {
        scene.warnings.push_back("The DEM has no height under " + fixedText(std::max(0.1, 100 * dem.missingShare), 1) +
                                 " % of the scene. There the annotated " + fixedText(request.fillHeight, 0) +
                                 " m is used, and the topographic phase remains.");
    }
    return dem.terrain;
}

void place(const BurstLayout& layout, const TerrainPtr& terrain, Scene& scene) {
    const auto geometry = std::make_shared<const SceneGeometry>(layout, terrain);
    scene.geometry = geometry;
    scene.reference.georeference = {{},
                                    geometry->controlPoints(),
                                    "EPSG:4326",
                                    layout.bursts[0].burst.swath().spacing,
                                    [geometry](double line, double sample) {
                                        return geometry->locate({line, sample});
                                    }};
}

}  // namespace

const Swath& chosenImage(const Sentinel1Product& product, const Selection& selection) {
    const std::string name = upperCase(selection.swath);
    const Swath* chosen = nullptr;
    std::vector<std::string> all;
    for (const Swath& swath : product.swaths) {
        all.push_back(swath.name + ' ' + swath.polarisation);
        const bool fits = (name.empty() || swath.name == name || swath.name.starts_with(name + '-')) &&
                          (selection.polarisation.empty() || upperCase(selection.polarisation) == swath.polarisation);
        if (fits && (chosen == nullptr || (swath.hasSamples && !chosen->hasSamples))) chosen = &swath;
    }
    if (chosen == nullptr)
        throw FileError(product.path, "it has no image " +
                                          std::string(trimmed(name + ' ' + upperCase(selection.polarisation))) +
                                          "; it has " + joined(all));
    return *chosen;
}

void useSentinel1(Scene& scene) {
    for (const Dataset& dataset : scene.datasets) {
        if (!dataset.product->hasBursts()) return useWithoutBursts(*dataset.product, scene);
    }
    const std::vector<Date> dates = datesOf(scene.datasets);
    const Swaths swaths = matchSwaths(dates, scene.selection.orbits);
    const MatchedSwath& swath = swaths.chosen(scene.selection, dates);
    scene.selection.swath = swath.choice.name;
    scene.selection.polarisation = swath.choice.polarisation;
    scene.warnings = swaths.warnings;

    for (const MatchedSwath& other : swaths.all) scene.swaths.push_back(other.choice);
    scene.card = cardOf(dates, swath);
    const auto dayOf = [](const Date& date) { return instantText(date[0]->start).substr(0, 10); };
    scene.title = dayOf(dates[0]) + (dates.size() == 2 ? " and " + dayOf(dates[1]) : "") + ", " + swath.choice.name +
                  ' ' + swath.choice.polarisation;

    std::vector<std::size_t> references;
    std::vector<Burst> secondaries;
    for (const std::size_t index : chosenBursts(swath, scene)) {
        references.push_back(swath.choice.bursts[index] - 1);
        if (dates.size() == 2) secondaries.push_back(swath.bursts[1][swath.matches[index].secondary]);
    }
    const BurstLayout layout = layOut(swath.bursts[0], references);
    std::vector<Burst> used;
    for (const PlacedBurst& placed : layout.bursts) used.push_back(placed.burst);
    for (const std::vector<Burst>& bursts : {used, secondaries}) {
        if (!bursts.empty()) std::ranges::copy(geometryWarnings(bursts), std::back_inserter(scene.warnings));
    }
    const TerrainPtr terrain = terrainUnder(layout, scene);
    const Pair pair = coregister(layout, secondaries, terrain);
    scene.reference = {
        swath.choice.name, {}, pair.mosaic([](const BurstPair& burst) { return burst.reference; }), "CInt16"};
    place(layout, terrain, scene);
    if (dates.size() == 2) {
        scene.pair = pair;
        scene.match = swath.matches.at(swath.matches.size() / 2);
    } else {
        scene.bursts = pair;
        scene.whyNoPair = scene.datasets[0].path +
                          (scene.datasets.size() > 1 ? ": these are slices of one date, with no burst in common"
                                                     : ": this is one date") +
                          ". Coherence and ESD need a second date of the same track";
    }
}

}  // namespace burstlens
