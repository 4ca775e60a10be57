#include "app/engine/cyclic_stages.h"

#include <array>
#include <numbers>
#include <span>

#include "app/engine/image_stages.h"
#include "app/engine/stage.h"

namespace burstlens {
namespace {

RasterPtr phasorsOfParts(const std::array<RasterPtr, 2>& parts) {
    const auto compute = [](std::span<const Tile> in, AnyView out, Stream& stream) {
        joinParts(in[0].as<float>(), in[1].as<float>(), out.as<CFloat32>(), stream);
    };
    return makeStage({.name = "joined parts",
                      .size = parts[0]->size(),
                      .type = SampleType::CFloat32,
                      .inputs = {StageInput::around(parts[0]), StageInput::around(parts[1])},
                      .compute = compute});
}

}  // namespace

std::array<RasterPtr, 2> partsOnCircle(const RasterPtr& values, float period) {
    const auto cosine = [&, scale = 2 * std::numbers::pi_v<float> / period](float offset) {
        const auto compute = [=](std::span<const Tile> in, AnyView out, Stream& stream) {
            takeCosine(in[0].as<float>(), scale, offset, out.as<float>(), stream);
        };
        return makeStage({.name = makeKey("cosine", scale, offset),
                          .size = values->size(),
                          .inputs = {StageInput::around(values)},
                          .compute = compute});
    };
    return {cosine(0), cosine(-std::numbers::pi_v<float> / 2)};
}

RasterPtr phasorsOnCircle(const RasterPtr& values, float period) {
    return phasorsOfParts(partsOnCircle(values, period));
}

RasterPtr valuesOnCircle(const std::array<RasterPtr, 2>& parts, float period) {
    return mixed({quantityOf(phasorsOfParts(parts), Quantity::Phase)},
                 {.weights = {period / (2 * std::numbers::pi_v<float>)}});
}

}  // namespace burstlens
