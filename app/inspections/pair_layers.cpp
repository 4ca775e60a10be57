#include "app/inspections/pair_layers.h"

#include <numbers>

#include "app/engine/stage.h"
#include "gpu/fourier/fringes.h"

namespace burstlens {

RasterPtr coherenceMosaic(const Pair& pair, double shiftLines, Window window, CoherencePart part, bool removesFringes) {
    const bool complex = part == CoherencePart::Complex;
    const auto compute = [=](std::span<const Tile> in, AnyView out, Stream& stream) {
        const CoherenceOutputs outputs =
            complex ? CoherenceOutputs{{}, out.as<CFloat32>()} : CoherenceOutputs{out.as<float>(), {}};
        (removesFringes ? coherenceWithoutFringes : coherence)({in[0].view, in[1].view}, window, outputs, stream);
    };
    const auto input = [=](const RasterPtr& raster) {
        return removesFringes ? StageInput{raster, [=](Region region) { return fringeSupport(region, window); }}
                              : StageInput::around(raster, haloOf(window));
    };
    return pair.mosaic([&](const BurstPair& burst) {
        return makeStage({(complex ? "gamma" : "coherence") + sizeText(window) + (removesFringes ? "flat" : ""),
                          burst.reference->size(),
                          complex ? SampleType::CFloat32 : SampleType::Float32,
                          {input(burst.reference), input(burst.secondary(shiftLines))},
                          compute});
    });
}

RasterPtr secondaryMosaic(const Pair& pair, double shiftLines) {
    return pair.mosaic([&](const BurstPair& burst) { return burst.secondary(shiftLines); });
}

Layer coherenceLayer(std::string id, std::string title, RasterPtr coherence) {
    return {
        std::move(id), std::move(title), {}, ColourMap::Viridis, {std::move(coherence), Quantity::Value, Range{0, 1}}};
}

Layer phaseLayer(std::string id, std::string title, RasterPtr complex) {
    constexpr float pi = std::numbers::pi_v<float>;
    return {std::move(id),
            std::move(title),
            "rad",
            ColourMap::Twilight,
            {std::move(complex), Quantity::Phase, Range{-pi, pi}}};
}

Layer amplitudeLayer(std::string id, std::string title, RasterPtr complex) {
    return {std::move(id), std::move(title), "dB", ColourMap::Grey, {std::move(complex), Quantity::Decibels}};
}

}  // namespace burstlens
