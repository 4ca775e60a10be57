#include "app/inspections/esd/selector.h"

#include "app/engine/image_stages.h"
#include "app/engine/stage.h"
#include "gpu/esd/criteria.h"

namespace burstlens::inspections {
namespace {

constexpr Window snapWindow{5, 5};
/// Both tools keep a measure of 1, which in ESD's own bins stands for identical images.
const Mix belowOne{.limits = {0, 0.9995F}};

std::vector<StageInput> withWindowHalo(std::span<const RasterPtr> looks, Window window) {
    std::vector<StageInput> inputs;
    for (const RasterPtr& look : looks) inputs.push_back(StageInput::around(look, haloOf(window)));
    return inputs;
}

/// The mean coherence of the two looks.
RasterPtr overlapCoherence(const std::vector<RasterPtr>& looks, Window window) {
    const Size size = looks[0]->size();
    const auto compute = [=](std::span<const Tile> in, AnyView out, Stream& stream) {
        esd(viewOf(in), window, out.region, {size.samples}, {nullptr, out.as<float>(), {}}, stream);
    };
    return makeStage({.name = makeKey("overlap coherence", window),
                      .size = size,
                      .inputs = withWindowHalo(looks, window),
                      .compute = compute});
}

RasterPtr doubleDifference(const std::vector<RasterPtr>& looks) {
    const Size size = looks[0]->size();
    const auto compute = [=](std::span<const Tile> in, AnyView out, Stream& stream) {
        esd(viewOf(in), {1, 1}, out.region, {size.samples}, {nullptr, {}, out.as<CFloat32>()}, stream);
    };
    return makeStage({.name = "double difference",
                      .size = size,
                      .type = SampleType::CFloat32,
                      .inputs = withWindowHalo(looks, {1, 1}),
                      .compute = compute});
}

RasterPtr isceCells(const std::vector<RasterPtr>& looks) {
    const Size size = looks[0]->size();
    require(size.lines >= isceLooks.lines && size.samples >= isceLooks.samples,
            "ISCE2's measure needs overlaps of at least 5x15 pixels");
    std::vector<StageInput> inputs;
    for (const RasterPtr& look : looks)
        inputs.push_back({look, [](Region cells) { return cells.inPixels(isceLooks); }});
    const auto compute = [](std::span<const Tile> in, AnyView out, Stream& stream) {
        cellPhasors(viewOf(in), out.as<CFloat32>(), stream);
    };
    return makeStage({.name = "ISCE2 cells",
                      .size = {size.lines / isceLooks.lines, size.samples / isceLooks.samples},
                      .type = SampleType::CFloat32,
                      .inputs = inputs,
                      .compute = compute,
                      .seams = std::vector<int>()});
}

RasterPtr isceMeasure(const std::vector<RasterPtr>& looks) {
    const RasterPtr cells = isceCells(looks);
    const auto compute = [all = cells->size()](std::span<const Tile> in, AnyView out, Stream& stream) {
        phaseConsistency(in[0].as<CFloat32>(), all, out.as<float>(), stream);
    };
    const RasterPtr measure = makeStage({.name = "ISCE2 measure",
                                         .size = cells->size(),
                                         .inputs = {StageInput::around(cells, {isceReach, isceReach})},
                                         .compute = compute});
    const Point step{1.0 / isceLooks.samples, 1.0 / isceLooks.lines};
    return warped(mixed({measure}, belowOne), {step.x, 0, (step.x - 1) / 2, 0, step.y, (step.y - 1) / 2, 0, 0, 1},
                  looks[0]->size(), Interpolation::Nearest);
}

/// SNAP takes the coherence of the earlier burst alone.
RasterPtr snapMeasure(const std::vector<RasterPtr>& looks) {
    const auto compute = [](std::span<const Tile> in, AnyView out, Stream& stream) {
        coherence({in[0].view, in[1].view}, snapWindow, {out.as<float>(), {}}, stream);
    };
    const RasterPtr measure = makeStage({.name = "SNAP measure",
                                         .size = looks[0]->size(),
                                         .inputs = withWindowHalo(std::span(looks).first(2), snapWindow),
                                         .compute = compute});
    return quantityOf(mixed({measure}, belowOne), Quantity::Value,
                      quantityOf(doubleDifference(looks), Quantity::Amplitude));
}

RasterPtr measureEverywhere(const Selector& selector, const std::vector<RasterPtr>& looks) {
    if (selector.criterion == Criterion::Isce2) return isceMeasure(looks);
    if (selector.criterion == Criterion::Snap) return snapMeasure(looks);
    return overlapCoherence(looks, selector.window);
}

}  // namespace

Selector Selector::within(Region place) const {
    Selector moved = *this;
    for (std::vector<Point>* shape : {&moved.region, &moved.excluded}) {
        for (Point& corner : *shape) corner = {corner.x - place.sample, corner.y - place.line};
    }
    return moved;
}

RasterPtr Selector::measure(const std::vector<RasterPtr>& looks) const {
    RasterPtr kept = measureEverywhere(*this, looks);
    if (!region.empty()) kept = quantityOf(kept, Quantity::Value, polygonMask(region, kept->size()));
    if (!excluded.empty())
        kept = quantityOf(kept, Quantity::Value,
                          mixed({polygonMask(excluded, kept->size())}, {.weights = {-1}, .offset = 1}));
    return kept;
}

RasterPtr Selector::phasor(const std::vector<RasterPtr>& looks) const {
    if (criterion != Criterion::Isce2) return doubleDifference(looks);
    const StageInput cells{isceCells(looks), [](Region pixels) { return pixels.inBlocks(isceLooks); }};
    const auto compute = [](std::span<const Tile> in, AnyView out, Stream& stream) {
        spreadCells(in[0].as<CFloat32>(), out.as<CFloat32>(), stream);
    };
    return makeStage({.name = "ISCE2 phasor",
                      .size = looks[0]->size(),
                      .type = SampleType::CFloat32,
                      .inputs = {cells},
                      .compute = compute});
}

}  // namespace burstlens::inspections
