#include "app/inspections/interferogram/cells.h"

#include <numbers>

#include "app/engine/context.h"
#include "app/engine/cyclic_stages.h"
#include "app/engine/image_stages.h"
#include "app/engine/measures.h"
#include "app/engine/stage.h"
#include "app/engine/strips.h"
#include "app/geometry/places.h"
#include "app/insar/look_sums.h"
#include "app/insar/wrapped_phase.h"
#include "app/inspections/esd/correction.h"
#include "app/inspections/esd/settings.h"
#include "app/inspections/input.h"
#include "app/inspections/interferogram/settings.h"

namespace burstlens::inspections {
namespace {

constexpr double nominalWavelength = 1;
/// The cells on each side of the reference place that count.
constexpr Size referenceReach{2, 2};

/// Ground that moves towards the satellite lowers the phase of m s* if s is the later date.
double signOfMotion(const insar::Interferogram& pair) {
    const std::optional<Instant>& reference = pair.stack->dates[pair.referenceDate].time;
    const std::optional<Instant>& secondary = pair.stack->dates[pair.secondaryDate].time;
    return reference && secondary && *secondary < *reference ? 1 : -1;
}

/// A raster that does not say what it holds is wrapped radians, unless its values exceed ±π.
PhaseProduct assumePhase(const Input& input, Context& context) {
    const Picture picture = input.picture(0);
    const bool exceedsPi = momentsOf(picture.grey(), context).largestMagnitude() > 1.005 * std::numbers::pi;
    const PhaseKind kind = exceedsPi ? PhaseKind::Unwrapped : PhaseKind::Wrapped;
    PhaseProduct product{.path = input.path,
                         .band = picture.bands.at(0).name,
                         .values = phaseValues({picture.grey(), picture.grid}, kind, false),
                         .kind = kind,
                         .isUnitAssumed = true};
    if (exceedsPi)
        product.warnings = {
            "The values exceed ±π, so they are taken as unwrapped radians. If they are wrapped, say so with --holds "
            "wrapped, or with \"Its values are\"."};
    return product;
}

}  // namespace

InterferogramCells::InterferogramCells(const Input& input, const InterferogramSettings& settings, Context& context)
    : sceneGrid(input.grid()) {
    double wavelength = input.wavelength(settings.wavelength);
    double sign = -1;
    if (const std::optional<insar::Interferogram> pair = input.pair()) {
        const std::optional<Correction> correction = correctIfAsked(*pair, settings.esd, context);
        if (correction) esd = correction->applied;
        sign = signOfMotion(*pair);
        scene = pair->layout().size;
        looks = settings.looks;
        sums = insar::lookSums(correction ? correction->pair : *pair, looks);
        unfiltered = insar::productsOfLooks(sums);
        coherence = part(LookPart::Coherence);
    } else {
        if (settings.esd.isApplied) throw Error(whyNotShiftable(input));
        product = input.phase ? *input.phase : assumePhase(input, context);
        if (product->runsBackwards()) sign = 1;
        coherence = product->coherence;
        if (product->isWrapped()) {
            const RasterPtr& values = product->values.raster;
            unfiltered = product->values.isComplex() ? asCFloat32(values) : insar::phasorsOf(values);
        } else {
            hasPhase = wavelength > 0 || !product->isInMetres();
            if (!hasPhase) wavelength = nominalWavelength;
            unwrapped = product->radians(wavelength);
            unfiltered = phasorsOnCircle(unwrapped, phaseMeasurand.period);
        }
        scene = unfiltered->size();
    }
    filtered = insar::goldsteinFiltered(unfiltered, unwrapped ? 0 : settings.filter);
    if (wavelength > 0) centimetresPerRadian = sign * centimetresAwayPerRadian(wavelength);
}

std::optional<ReferencePhase> measureReference(const InterferogramCells& cells, const InterferogramSettings& settings,
                                               Context& context) {
    if (settings.reference.empty()) return std::nullopt;
    const Region middle = pixelsAround({cells.cellOf(settings.reference[0])});
    require(cells.filtered->bounds().contains(middle), "the reference place lies outside the scene");
    if (cells.unwrapped) {
        const float there = valueAt(cells.unwrapped, Quantity::Value, middle.line, middle.sample, context);
        require(!std::isnan(there), "there is no data at the reference place");
        return ReferencePhase{there, 1};
    }
    const Region around = middle.grown(referenceReach).intersected(cells.filtered->bounds());

    // The filter makes even noise agree, so the agreement is that of the cells before it.
    const auto sumOf = [&](const RasterPtr& raster) {
        const Tile tile = download(raster->read(around, context).view, context.stream());
        std::pair<std::complex<double>, double> sumAndLength;
        for (int line = around.line; line < around.endLine(); ++line) {
            for (const CFloat32 z : std::span(tile.as<CFloat32>().pointer(line, around.sample), around.samples)) {
                sumAndLength.first += std::complex<double>(z.re, z.im);
                sumAndLength.second += std::hypot(z.re, z.im);
            }
        }
        return sumAndLength;
    };
    const ReferencePhase reference = *context.remember(makeKey("reference phase", cells.filtered, around), [&] {
        const double phase = std::arg(sumOf(cells.filtered).first);
        const auto [sum, length] = sumOf(cells.unfiltered);
        return ReferencePhase{phase, std::abs(sum) / length};
    });
    require(std::isfinite(reference.agreement), "there is no data around the reference place");
    return reference;
}

RasterPtr unwrappedDisplacement(const InterferogramCells& cells, const std::optional<ReferencePhase>& reference) {
    const auto perRadian = static_cast<float>(cells.centimetresPerRadian.value());
    return mixed({cells.unwrapped},
                 {.weights = {perRadian}, .offset = reference ? -perRadian * static_cast<float>(reference->phase) : 0});
}

RasterPtr displacementPhasors(const InterferogramCells& cells, const std::optional<ReferencePhase>& reference) {
    const auto phase = static_cast<float>(reference ? reference->phase : 0);
    return turned(cells.filtered, {.factor = {std::cos(phase), -std::sin(phase)},
                                   .conjugates = cells.centimetresPerRadian.value() < 0});
}

}  // namespace burstlens::inspections
