#include "app/session/open_phases.h"

#include <fmt/format.h>
#include <algorithm>
#include <numbers>
#include <optional>
#include "app/io/phase/phase_products.h"
#include "app/io/readers.h"

namespace burstlens::session {

std::optional<PhaseProduct> findPhase(const Product& product, const std::string& image,
                                      std::optional<PhaseKind> holds) {
    const bool takesDefault = image.empty() || image == allBandsChoice;
    const auto known = std::ranges::find_if(product.phases, [&](const PhaseProduct& phase) {
        const Band* named = product.image()->findBand(image);
        return takesDefault || phase.band == (named != nullptr ? named->name : image);
    });
    const bool isKnown = known != product.phases.end();
    if (!holds) return isKnown ? std::optional(*known) : std::nullopt;

    if (!isKnown && takesDefault && product.list().size() > 1)
        throw FileError(product.path, "it has several bands. Choose the one that holds the phase with --image");
    const std::string band = takesDefault && !isKnown ? product.list().at(0).name : image;
    PhaseProduct phase = isKnown ? *known : io::takeAsPhase(product, band, *holds);
    if (phase.values.isComplex() && *holds != PhaseKind::Wrapped)
        throw FileError(product.path, "its samples are complex, so their phase is wrapped");
    phase.kind = *holds;
    phase.values = phaseValues(phase.values, *holds, /*declaresNoData=*/true);
    phase.isUnitAssumed = false;
    return phase;
}

void markWrappedBands(const Product& product, const std::optional<PhaseProduct>& chosen, Picture& picture) {
    for (Picture::Band& band : picture.bands) {
        const bool isChosen = chosen && (chosen->band == band.name || picture.bands.size() == 1);
        const std::optional<PhaseProduct> phase = isChosen ? chosen : findPhase(product, band.name, std::nullopt);
        if (!phase || phase->values.isComplex()) continue;
        band.raster = phase->values.raster;
        band.isPhase = phase->isWrapped();
    }
    if (picture.shown.size() > 1 || !picture.bands.at(picture.shown[0]).isPhase) return;
    picture.measurand = phaseMeasurand;
    picture.colourMap = ColourMap::Twilight;
    picture.range = Range{-std::numbers::pi_v<float>, std::numbers::pi_v<float>};
    picture.unit = "rad";
}

void showPhase(const PhaseProduct& phase, inspections::Input& input) {
    input.phase = std::make_shared<const PhaseProduct>(phase);
    input.data = inspections::Pictures{.all = {Picture::of(phase.band, phase.values)}};
}

void openNetwork(OpenData& data) {
    std::vector<PhaseProduct> phases;
    for (const Product& product : data.products) {
        const std::optional<PhaseProduct> phase = findPhase(product, data.selection.image, data.selection.holds);
        if (!phase)
            throw FileError(product.path,
                            "nothing says that this is an unwrapped interferogram. If it is, give --holds unwrapped");
        phases.push_back(*phase);
    }
    const auto network = std::make_shared<const insar::PhaseNetwork>(insar::PhaseNetwork::of(phases));
    inspections::Input& input = data.input;
    input.network = network;
    input.chosen = {network->arcs[0].first, network->arcs[0].second};
    input.whyNoPair = input.path + ": these are finished interferograms. Coherence and ESD need two SLCs";
    showPhase(network->products[0], input);

    data.title = fmt::format("{} interferograms of {} dates", network->arcs.size(), network->dates.size());
    data.storedType = data.products[0].list().at(0).storedType;
    data.warnings = network->warnings;
    data.card = {{"Interferograms", std::to_string(network->arcs.size())}};
    if (!phases[0].maker.empty()) data.card.push_back({"Made by", phases[0].maker});
}

}  // namespace burstlens::session
