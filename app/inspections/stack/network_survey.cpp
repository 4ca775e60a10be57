#include "app/inspections/stack/network_survey.h"

#include <fmt/format.h>
#include <numbers>
#include <optional>
#include "app/engine/image_stages.h"
#include "app/engine/measures.h"
#include "app/engine/strips.h"
#include "app/geometry/places.h"
#include "app/inspections/pair_layers.h"
#include "app/inspections/stack/judging.h"

namespace burstlens::inspections {
namespace {

insar::ReferredNetwork referNetwork(const Input& input, const StackSettings& settings, Context& context) {
    const std::optional<Region> place =
        settings.reference.empty() ? std::nullopt : std::optional(pixelsAround(settings.reference));
    return {*input.network, place, input.wavelength(settings.wavelength), context};
}

/// Towards the satellite. It is 0 without a wavelength.
double networkCentimetresPerRadian(const Input& input, const StackSettings& settings) {
    return -centimetresAwayPerRadian(input.wavelength(settings.wavelength));
}

/// The last that a chain of interferograms joins to the first.
std::size_t lastJoinedDate(const Input& input, const insar::ReferredNetwork& network) {
    return insar::groupsOf(input.dateCount(), network.arcs())[0].back();
}

RasterPtr scaledPhase(const RasterPtr& phase, double perRadian) {
    return mixed({phase}, {.weights = {static_cast<float>(perRadian)}});
}

void warnOfClosureAt(Region pixel, const insar::ReferredNetwork& network, Context& context, StackFindings& findings) {
    const std::vector<RasterPtr> closures = network.closures();
    if (closures.empty()) return;
    const float errors =
        valueAt(insar::countClosureErrors(closures), Quantity::Value, pixel.line, pixel.sample, context);
    if (errors > 0)
        findings.warnings.push_back(fmt::format(
            "At the history's place, {:.0f} of {} triangles do not close, so the history may hold unwrapping errors.",
            errors, closures.size()));
}

std::optional<double> medianClosure(const std::vector<RasterPtr>& closures, Context& context) {
    return *context.remember(makeKey("median closure", closures), [&] {
        constexpr float twoTurns = 4 * std::numbers::pi_v<float>;
        HistogramCounter counter({0, twoTurns}, 100000, context.stream());
        passTogether(closures, context, "Closing triangles",
                     [&](std::size_t, const Tile& tile) { counter.add(tile.as<float>(), context.stream()); });
        return counter.result(context.stream()).quantile(0.5);
    });
}

StackFindings::Closure measureClosure(const insar::ReferredNetwork& network, Context& context) {
    const std::vector<RasterPtr> closures = network.closures();
    StackFindings::Closure closure{.triangles = closures.size(),
                                   .reference = {1.0 * network.place().sample, 1.0 * network.place().line}};
    if (closures.empty()) return closure;
    const Moments errors = momentsOf(insar::countClosureErrors(closures), context);
    closure.pixelsWithError = errors.count - errors.zeros;
    closure.medianRadians = medianClosure(closures, context);
    return closure;
}

}  // namespace

StackFindings surveyNetwork(const Input& input, const StackSettings& settings, Context& context) {
    const insar::PhaseNetwork& network = *input.network;
    const insar::ReferredNetwork referred = referNetwork(input, settings, context);
    StackFindings findings{.closure = measureClosure(referred, context)};
    findings.closure->isReferenceChosen = settings.reference.empty();
    for (std::size_t date = 0; date < network.dates.size(); ++date)
        findings.dates.push_back({input.nameOf(date), input.timeOf(date)});
    for (const PhaseProduct& product : network.products) {
        const insar::Arc& arc = network.arcs[findings.pairs.size()];
        findings.pairs.push_back({.first = arc.first, .second = arc.second, .isMeasured = true});
        if (product.coherence) findings.pairs.back().coherence = momentsOf(product.coherence, context).mean();
    }
    judgeStack(findings, 0);
    if (const std::size_t missing = network.arcs.size() - referred.arcs().size(); missing > 0)
        findings.warnings.push_back(
            fmt::format("{} of the interferograms have no data at the reference place, and are left out.", missing));
    const double perRadian = networkCentimetresPerRadian(input, settings);
    if (perRadian != 0)
        findings.displacementCm =
            extremesOf(scaledPhase(referred.phaseOf(lastJoinedDate(input, referred)), perRadian), context);
    if (settings.history.empty()) return findings;

    const Region pixel = pixelsAround(settings.history);
    require(input.first().raster->bounds().contains(pixel), "the place of the history lies outside the scene");
    warnOfClosureAt(pixel, referred, context, findings);
    for (const std::optional<double>& phase : referred.historyAt(pixel, context))
        findings.history.push_back(
            {.phase = phase,
             .displacementCm = phase && perRadian != 0 ? std::optional(perRadian * *phase + 0.0) : std::nullopt});
    return findings;
}

std::vector<Layer> networkLayers(const Input& input, const StackSettings& settings, Context& context) {
    const insar::ReferredNetwork referred = referNetwork(input, settings, context);
    const Grid grid = input.grid();
    const std::size_t last = lastJoinedDate(input, referred);
    const RasterPtr phase = referred.phaseOf(last);
    std::vector<Layer> layers;
    if (const double perRadian = networkCentimetresPerRadian(input, settings); perRadian != 0)
        layers.push_back(motionLayer({scaledPhase(phase, perRadian), grid}));
    layers.push_back(unwrappedLayer({phase, grid}));
    for (Layer& layer : layers) layer.title += " by " + dayText(input.network->dates[last]);
    const std::vector<RasterPtr> closures = referred.closures();
    if (closures.empty()) return layers;
    Layer& errors = layers.emplace_back();
    errors.id = "closure";
    errors.title = "Closure errors";
    errors.unit = "triangles";
    errors.colourMap = ColourMap::Inferno;
    errors.colour = {insar::countClosureErrors(closures), Quantity::Value, Range{0, 3}};
    errors.grid = grid;
    return layers;
}

}  // namespace burstlens::inspections
