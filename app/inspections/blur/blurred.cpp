#include "app/inspections/blur/blurred.h"

#include "app/engine/cyclic_stages.h"
#include "app/engine/image_stages.h"
#include "app/engine/planes.h"
#include "app/engine/sketch.h"

namespace burstlens::inspections {
namespace {

PlaneFormat planeFormatFor(StoredType type) {
    if (type == StoredType::UInt8) return {8, 0};
    if (type == StoredType::UInt16 || type == StoredType::Int16) return {16, limitsOf(type).low};
    return {0, 0};
}

StageInput withBlurHalo(const RasterPtr& raster, const BlurOptions& options) {
    return StageInput::around(raster, {options.halo(), options.wrap ? raster->size().samples : options.halo()});
}

Picture blurEachBand(const Picture& picture, PlaneFormat format, const BlurOptions& options) {
    const auto compute = [=](std::span<const Tile> in, AnyView out, Stream& stream) {
        blurPlane(in[0].as<float>(), format, options, out.as<float>(), stream);
    };
    const bool holdsWideIntegers = format.bits == 0 && picture.type != StoredType::Float32;
    const auto blur = [&](const RasterPtr& values) {
        return makeStage({.name = makeKey("blur", format, options),
                          .size = picture.size(),
                          .inputs = {withBlurHalo(quantityOf(values, Quantity::Value, picture.alpha), options)},
                          .compute = compute});
    };
    return picture.changed([&](const RasterPtr& band, std::size_t index) {
        if (const float period = picture.periodOf(index); period > 0) {
            const auto [cosine, sine] = partsOnCircle(band, period);
            return valuesOnCircle({blur(cosine), blur(sine)}, period);
        }
        return holdsWideIntegers ? mixed({blur(band)}, {.rounds = true}) : blur(band);
    });
}

View<Rgba8> asRgba8(AnyView colours) { return {reinterpret_cast<Rgba8*>(colours.data), colours.region, colours.pitch}; }

/// An ordinary photograph is interleaved once. That stays in the cache, so another radius runs only the quickest
/// kernel.
Picture blurPhotograph(const Picture& picture, const BlurOptions& options) {
    StageRecipe packing{.name = "interleaved", .size = picture.size(), .type = SampleType::Colour};
    for (const Picture::Band& band : picture.bands) packing.inputs.push_back(StageInput::around(band.raster));
    if (picture.alpha) packing.inputs.push_back(StageInput::around(picture.alpha));
    packing.compute = [](std::span<const Tile> in, AnyView out, Stream& stream) {
        packRgba8({in[0].as<float>(), in[1].as<float>(), in[2].as<float>()},
                  in.size() > 3 ? in[3].as<float>() : View<float>(), asRgba8(out), stream);
    };
    const auto blurPacked = [options](std::span<const Tile> in, AnyView out, Stream& stream) {
        blur<Rgba8>(asRgba8(in[0].view), options, asRgba8(out), stream);
    };
    const RasterPtr packed = makeStage({.name = makeKey("blur interleaved", options),
                                        .size = picture.size(),
                                        .type = SampleType::Colour,
                                        .inputs = {withBlurHalo(makeStage(packing), options)},
                                        .compute = blurPacked});
    return picture.changed([&](const RasterPtr& original, std::size_t colour) {
        const auto unpack = [colour](std::span<const Tile> in, AnyView out, Stream& stream) {
            unpackRgba8(asRgba8(in[0].view), static_cast<int>(colour), in[1].as<float>(), out.as<float>(), stream);
        };
        return makeStage({.name = makeKey("colour", colour),
                          .size = picture.size(),
                          .inputs = {StageInput::around(packed), StageInput::around(original)},
                          .compute = unpack});
    });
}

Picture blurUnderAlpha(const Picture& picture, PlaneFormat format, const BlurOptions& options) {
    const auto compute = [=](std::span<const Tile> in, std::span<const View<float>> out, Stream& stream) {
        std::vector<View<const float>> colours;
        for (const Tile& tile : in.subspan(1)) colours.emplace_back(tile.as<float>());
        blurPlanesUnderAlpha(colours, in[0].as<float>(), format, options, out, stream);
    };
    // Three bands share one pass, unless each has holes of its own.
    const std::size_t together = picture.bands.size() == 3 && !picture.noData ? 3 : 1;
    std::vector<RasterPtr> results;
    for (std::size_t first = 0; first < picture.bands.size(); first += together) {
        PlanesRecipe recipe{.name = makeKey("blur under alpha", format, options),
                            .sizes = std::vector(together, picture.size()),
                            .inputs = {withBlurHalo(picture.alpha, options)},
                            .compute = compute};
        for (std::size_t band = first; band < first + together; ++band)
            recipe.inputs.push_back(withBlurHalo(picture.bands[band].raster, options));
        std::ranges::copy(makePlanes(recipe), std::back_inserter(results));
    }
    return picture.changed([&](const RasterPtr&, std::size_t band) { return results[band]; });
}

Picture blurExactly(const Picture& picture, const BlurOptions& options) {
    const PlaneFormat format = planeFormatFor(picture.type);
    if (format.bits == 8 && picture.bands.size() == 3 && !picture.noData && !picture.measurand.isCyclic)
        return blurPhotograph(picture, options);
    if (picture.alpha && format.bits > 0) return blurUnderAlpha(picture, format, options);
    return blurEachBand(picture, format, options);
}

/// A Gaussian that is narrower by the factor, on the means of blocks of that side.
Sketch sketchOfGaussian(const RasterPtr& solidValues, double sigma, bool wraps) {
    constexpr double widestSketchedSigma = 6.5;
    const auto make = [=](int factor) {
        const Picture means{.bands = {{"", sketched(solidValues, factor)}}};
        return blurExactly(means, {.sigma = sigma / factor, .wrap = wraps}).bands[0].raster;
    };
    return {.leastFactor = static_cast<int>(std::ceil(sigma / widestSketchedSigma)), .make = make};
}

}  // namespace

Picture blurred(const Picture& picture, BlurOptions options) {
    options.noData = picture.noData;
    Picture exact = blurExactly(picture, options);
    if (!options.sigma) return exact;
    return exact.changed([&](const RasterPtr& raster, std::size_t band) {
        if (picture.periodOf(band) > 0) return raster;
        const RasterPtr solidValues = quantityOf(picture.bands[band].raster, Quantity::Value, picture.alpha);
        return withSketch(raster, sketchOfGaussian(solidValues, *options.sigma, options.wrap));
    });
}

}  // namespace burstlens::inspections
