#include "app/inspections/esd/selector.h"

#include "app/engine/image_stages.h"
#include "app/engine/stage.h"
#include "app/inspections/shapes.h"
#include "gpu/esd/criteria.h"

namespace burstlens {
namespace {

constexpr Window snapWindow{5, 5};
/// Both tools keep a measure of 1, which in ESD's own bins stands for identical images.
const Mix belowOne{.limits = {0, 0.9995F}};

std::vector<StageInput> inputsOf(const std::vector<RasterPtr>& looks,
                                 const std::function<StageInput(const RasterPtr&)>& make) {
    std::vector<StageInput> inputs;
    std::transform(looks.begin(), looks.end(), std::back_inserter(inputs), make);
    return inputs;
}

/// The mean coherence of the two looks, or with a window of 1 × 1, the double difference.
RasterPtr ownMap(const std::vector<RasterPtr>& looks, Window window, bool phasor) {
    const Size size = looks[0]->size();
    return makeStage({(phasor ? "difference" : "overlapCoherence") + sizeText(window), size,
                      phasor ? SampleType::CFloat32 : SampleType::Float32,
                      inputsOf(looks, [&](const RasterPtr& look) { return StageInput::around(look, haloOf(window)); }),
                      [=](std::span<const Tile> in, AnyView out, Stream& stream) {
                          const EsdOutputs outputs = phasor ? EsdOutputs{nullptr, {}, out.as<CFloat32>()}
                                                            : EsdOutputs{nullptr, out.as<float>(), {}};
                          esd(viewOf(in), window, out.region, {size.samples}, outputs, stream);
                      }});
}

RasterPtr isceCells(const std::vector<RasterPtr>& looks) {
    const Size size = looks[0]->size();
    require(size.lines >= isceLooks.lines && size.samples >= isceLooks.samples,
            "ISCE2's measure needs overlaps of at least 5x15 pixels");
    return makeStage({"isceCells",
                      {size.lines / isceLooks.lines, size.samples / isceLooks.samples},
                      SampleType::CFloat32,
                      inputsOf(looks,
                               [](const RasterPtr& look) {
                                   return StageInput{look, [](Region cells) { return cells.inPixels(isceLooks); }};
                               }),
                      [](std::span<const Tile> in, AnyView out, Stream& stream) {
                          cellPhasors(viewOf(in), out.as<CFloat32>(), stream);
                      },
                      std::vector<int>()});
}

RasterPtr isceMeasure(const std::vector<RasterPtr>& looks) {
    const RasterPtr cells = isceCells(looks);
    const RasterPtr measure = makeStage({"isceMeasure",
                                         cells->size(),
                                         SampleType::Float32,
                                         {StageInput::around(cells, {isceReach, isceReach})},
                                         [all = cells->size()](std::span<const Tile> in, AnyView out, Stream& stream) {
                                             phaseConsistency(in[0].as<CFloat32>(), all, out.as<float>(), stream);
                                         }});
    const Point step{1.0 / isceLooks.samples, 1.0 / isceLooks.lines};
    return warped(mixed({measure}, belowOne), {step.x, 0, (step.x - 1) / 2, 0, step.y, (step.y - 1) / 2, 0, 0, 1},
                  looks[0]->size(), Interpolation::Nearest);
}

/// That of the earlier burst alone.
RasterPtr snapMeasure(const std::vector<RasterPtr>& looks) {
    const RasterPtr measure =
        makeStage({"coherence" + sizeText(snapWindow),
                   looks[0]->size(),
                   SampleType::Float32,
                   {StageInput::around(looks[0], haloOf(snapWindow)), StageInput::around(looks[1], haloOf(snapWindow))},
                   [](std::span<const Tile> in, AnyView out, Stream& stream) {
                       coherence({in[0].view, in[1].view}, snapWindow, {out.as<float>(), {}}, stream);
                   }});
    return quantityOf(mixed({measure}, belowOne), Quantity::Value,
                      quantityOf(ownMap(looks, {1, 1}, true), Quantity::Amplitude));
}

}  // namespace

Selector Selector::of(const Parameters& parameters, const std::string& prefix) {
    const std::string name = parameters.text(prefix + "criterion");
    return {parameters.size(prefix + "window"),
            name == "isce2"  ? Criterion::Isce2
            : name == "snap" ? Criterion::Snap
                             : Criterion::Coherence,
            polygonOf(parameters.text(prefix + "region"))};
}

std::string Selector::key() const {
    return (criterion == Criterion::Coherence ? sizeText(window)
            : criterion == Criterion::Isce2   ? "isce2"
                                              : "snap") +
           ' ' + pointsText(region);
}

RasterPtr Selector::measure(const std::vector<RasterPtr>& looks, const Overlap& overlap) const {
    const RasterPtr all = criterion == Criterion::Coherence ? ownMap(looks, window, false)
                          : criterion == Criterion::Isce2   ? isceMeasure(looks)
                                                            : snapMeasure(looks);
    std::vector<Point> corners = region;
    for (Point& corner : corners) corner.y -= overlap.sceneLines.first;
    return quantityOf(all, Quantity::Value, corners.empty() ? nullptr : polygonMask(corners, all->size()));
}

RasterPtr Selector::phasor(const std::vector<RasterPtr>& looks) const {
    if (criterion != Criterion::Isce2) return ownMap(looks, {1, 1}, true);
    return makeStage({"iscePhasor",
                      looks[0]->size(),
                      SampleType::CFloat32,
                      {{isceCells(looks), [](Region pixels) { return pixels.inBlocks(isceLooks); }}},
                      [](std::span<const Tile> in, AnyView out, Stream& stream) {
                          spreadCells(in[0].as<CFloat32>(), out.as<CFloat32>(), stream);
                      }});
}

std::vector<Parameter> selectorParameters(const std::string& prefix) {
    std::vector<Parameter> all{
        choiceParameter("criterion", "Criterion",
                        "The measure that selects ESD's pixels: ours, or that of ISCE2 or SNAP",
                        {"coherence", "isce2", "snap"}),
        {"window", "Window", "Lines x samples of the coherence that selects ESD's pixels", Size{5, 19}, 1,
         largestWindow},
        {"threshold", "Threshold",
         "Least measure of a pixel that ESD keeps, in steps of 0.001; 0.85 for isce2 and 0.3 for snap", 0.6, 0, 1, 3},
        regionParameter("The part of the scene whose pixels ESD may keep")};
    all[1].whyIdle = [name = prefix + "criterion"](const Parameters& own) {
        return own.isDefault(name) ? "" : "with --" + name + ' ' + own.text(name);
    };
    all[2].implied = [name = prefix + "criterion"](const Parameters& own) {
        return own.text(name) == "isce2" ? 0.85 : own.text(name) == "snap" ? 0.3 : 0.6;
    };
    for (Parameter& parameter : all) {
        parameter.link = "esd-" + parameter.name;
        parameter.name.insert(0, prefix);
        parameter.inForm = prefix.empty();
    }
    return all;
}

std::string toolSetting(Criterion criterion, double threshold) {
    if (criterion == Criterion::Isce2)
        return "<property name=\"ESD coherence threshold\">" + exactText(threshold) + "</property>";
    // SNAP takes (0, 1], so the least step stands for 0.
    return criterion == Criterion::Snap ? "-PcohThreshold=" + exactText(std::max(threshold, 0.001)) : "";
}

}  // namespace burstlens
