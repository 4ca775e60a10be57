#include "app/inspections/pair_layers.h"

#include <numbers>

#include "app/engine/context.h"
#include "app/engine/measures.h"
#include "app/engine/stage.h"
#include "app/insar/effective_looks.h"
#include "app/insar/quick_offset.h"
#include "app/inspections/result.h"
#include "gpu/coherence/coherence.h"
#include "gpu/display/histogram.h"
#include "gpu/fourier/fringes.h"

namespace burstlens::inspections {
namespace {

/// What has moved is often a small part of the scene, which the usual limits would paint in one colour.
void spanPeaks(Layer& layer, Context& context) {
    const std::optional<Range> all = extremesOf(layer.colour.raster, context);
    if (!all || all->low >= all->high) return;
    const auto histogram = histogramOf(layer.colour.raster, *all, 2000, context, "Motion");
    const auto low = static_cast<float>(histogram->quantile(0.0005).value_or(all->low));
    const auto high = static_cast<float>(histogram->quantile(0.9995).value_or(all->high));
    if (low < high) layer.colour.range = Range{low, high};
}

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

Field coherenceMosaic(const insar::Interferogram& pair, const CoherenceEstimator& estimator, CoherencePart part) {
    Field mosaic = pair.stack->mosaic([&](std::size_t burst) {
        return estimateCoherence(pair.reference(burst), pair.secondary(burst), estimator, part);
    });
    if (part == CoherencePart::Complex) {
        mosaic.quantity = Quantity::Phase;
        mosaic.unit = "rad";
    }
    return mosaic;
}

insar::SpeckleCorrelation measureSpeckle(const insar::Interferogram& pair, Context& context) {
    const RasterPtr reference = pair.reference(pair.layout().segments.size() / 2);
    const RasterPtr secondary = pair.secondary(pair.layout().segments.size() / 2);
    return *context.remember(makeKey("speckle", reference, secondary), [&] {
        const Context::Scope uncached(context, {.cancel = context.hooks().cancel, .keepsTiles = false});
        const Size size = secondary->size();
        const Region patch =
            Region{size.lines / 2, size.samples / 2, 0, 0}.grown({24, 1024}).intersected(secondary->bounds());
        const Tile first = download(reference->read(patch, context).view, context.stream());
        const Tile second = download(secondary->read(patch, context).view, context.stream());
        return insar::SpeckleCorrelation::measure({first.view, second.view});
    });
}

std::optional<Position> findMisregistration(const insar::Interferogram& pair, Context& context) {
    const std::size_t middle = pair.layout().segments.size() / 2;
    const auto offset = insar::quickOffset(pair.reference(middle), pair.secondary(middle), context);
    if (!offset || std::max(std::abs(offset->line), std::abs(offset->sample)) < 0.45) return std::nullopt;
    return offset;
}

Curve coherenceShares(const Histogram& histogram) {
    constexpr int bins = 100;
    Curve shares{.y = histogram.shares(bins)};
    for (int bin = 0; bin < bins; ++bin) shares.x.push_back((bin + 0.5) / bins);
    return shares;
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

Layer unwrappedLayer(const Field& phase) {
    return {.id = "phase",
            .title = "Unwrapped phase",
            .unit = "rad",
            .colour = {phase.raster},
            .grid = phase.grid,
            .measurand = {.id = "unwrapped-phase", .name = "Unwrapped phase"},
            .complete = spanPeaks};
}

Layer motionLayer(const Field& centimetres) {
    return {.id = "displacement",
            .title = "Displacement",
            .unit = "cm",
            .colour = {centimetres.raster},
            .grid = centimetres.grid,
            .measurand = {.id = "unwrapped-displacement", .name = "Towards the satellite"},
            .complete = spanPeaks};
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
