#include "app/inspections/pair_layers.h"

#include <numbers>

#include "app/engine/stage.h"
#include "gpu/coherence/coherence.h"
#include "gpu/fourier/fringes.h"

namespace burstlens::inspections {
namespace {

RasterPtr estimateCoherence(const RasterPtr& reference, const RasterPtr& secondary, const CoherenceEstimator& estimator,
                            CoherencePart part) {
    const bool complex = part == CoherencePart::Complex;
    const auto compute = [=](std::span<const Tile> in, AnyView out, Stream& stream) {
        const CoherenceOutputs outputs =
            complex ? CoherenceOutputs{{}, out.as<CFloat32>()} : CoherenceOutputs{out.as<float>(), {}};
        if (estimator.removesFringes) {
            coherenceWithoutFringes({in[0].view, in[1].view}, estimator.window, outputs, stream);
        } else {
            coherence({in[0].view, in[1].view}, estimator.window, outputs, stream);
        }
    };
    const auto input = [=](const RasterPtr& raster) {
        if (!estimator.removesFringes) return StageInput::around(raster, haloOf(estimator.window));
        return StageInput{raster, [=](Region region) { return fringeSupport(region, estimator.window); }};
    };
    return makeStage({.name = makeKey("coherence", estimator, part),
                      .size = reference->size(),
                      .type = complex ? SampleType::CFloat32 : SampleType::Float32,
                      .inputs = {input(reference), input(secondary)},
                      .compute = compute});
}

}  // namespace

Field coherenceMosaic(const insar::Interferogram& pair, double shiftLines, const CoherenceEstimator& estimator,
                      CoherencePart part) {
    Field mosaic = pair.stack->mosaic([&](std::size_t burst) {
        return estimateCoherence(pair.reference(burst), pair.secondary(burst, shiftLines), estimator, part);
    });
    if (part == CoherencePart::Complex) {
        mosaic.quantity = Quantity::Phase;
        mosaic.unit = "rad";
    }
    return mosaic;
}

Layer coherenceLayer(std::string id, std::string title, const Field& coherence) {
    return {.id = std::move(id),
            .title = std::move(title),
            .colourMap = ColourMap::Viridis,
            .colour = {coherence.raster, Quantity::Value, Range{0, 1}},
            .grid = coherence.grid,
            .measurand = coherenceMeasurand};
}

Layer phaseLayer(std::string id, std::string title, const Field& complex) {
    constexpr float pi = std::numbers::pi_v<float>;
    return {.id = std::move(id),
            .title = std::move(title),
            .unit = "rad",
            .colourMap = ColourMap::Twilight,
            .colour = {complex.raster, Quantity::Phase, Range{-pi, pi}},
            .grid = complex.grid,
            .measurand = phaseMeasurand};
}

Layer amplitudeLayer(std::string id, std::string title, const Field& complex) {
    return {.id = std::move(id),
            .title = std::move(title),
            .unit = "dB",
            .colourMap = ColourMap::Grey,
            .colour = {complex.raster, Quantity::Decibels},
            .grid = complex.grid,
            .measurand = amplitudeMeasurand};
}

}  // namespace burstlens::inspections
