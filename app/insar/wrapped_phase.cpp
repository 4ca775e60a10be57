#include "app/insar/wrapped_phase.h"

#include "app/engine/stage.h"
#include "gpu/display/quantity.h"
#include "gpu/interferogram/goldstein.h"

namespace burstlens::insar {

RasterPtr phasorsOf(const RasterPtr& phase) {
    const auto compute = [](std::span<const Tile> in, AnyView out, Stream& stream) {
        unitPhasors(in[0].as<float>(), out.as<CFloat32>(), stream);
    };
    return makeStage({.name = "phasors",
                      .size = phase->size(),
                      .type = SampleType::CFloat32,
                      .inputs = {StageInput::around(phase)},
                      .compute = compute});
}

RasterPtr goldsteinFiltered(const RasterPtr& interferogram, double alpha) {
    if (alpha == 0) return interferogram;
    const auto compute = [alpha](std::span<const Tile> in, AnyView out, Stream& stream) {
        goldstein(in[0].as<CFloat32>(), static_cast<float>(alpha), out.as<CFloat32>(), stream);
    };
    return makeStage({.name = makeKey("Goldstein", alpha),
                      .size = interferogram->size(),
                      .type = SampleType::CFloat32,
                      .inputs = {{interferogram, goldsteinSupport}},
                      .compute = compute});
}

RasterPtr residuesOf(const RasterPtr& interferogram) {
    const StageInput phase{quantityOf(interferogram, Quantity::Phase), [](Region region) {
                               return Region{region.line, region.sample, region.lines + 1, region.samples + 1};
                           }};
    const auto compute = [](std::span<const Tile> in, AnyView out, Stream& stream) {
        markResidues(in[0].as<float>(), out.as<float>(), stream);
    };
    return makeStage({.name = "residues", .size = interferogram->size(), .inputs = {phase}, .compute = compute});
}

}  // namespace burstlens::insar
