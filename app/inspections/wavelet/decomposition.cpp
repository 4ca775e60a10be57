#include "app/inspections/wavelet/decomposition.h"

#include <fmt/format.h>

#include "app/engine/image_stages.h"
#include "app/engine/measures.h"
#include "app/engine/mosaic.h"
#include "app/engine/planes.h"
#include "app/engine/text.h"

namespace burstlens::inspections {
namespace {

constexpr std::array kinds{BandKind::LL, BandKind::HL, BandKind::LH, BandKind::HH};

/// Leaves room in a float for the filters' gain over all levels.
constexpr double largestLossyValue = 1e30;

std::vector<RasterPtr> splitOnce(const RasterPtr& image, WaveletFilter filter) {
    PlanesRecipe recipe{.name = makeKey("split", filter)};
    for (const BandKind kind : kinds) recipe.sizes.push_back(bandPart(image->bounds(), kind).size());
    recipe.inputs = {{image, [size = image->size()](Region region) {
                          return waveletSupport(region.inPixels({2, 2}), size);
                      }}};
    recipe.compute = [filter](std::span<const Tile> in, std::span<const View<float>> out, Stream& stream) {
        splitLevel(in[0].as<float>(), filter, {out[0], out[1], out[2], out[3]}, stream);
    };
    return makePlanes(recipe);
}

RasterPtr joinOnce(const std::array<RasterPtr, 4>& bands, WaveletFilter filter, Size size) {
    StageRecipe recipe{.name = makeKey("join", filter, bands), .size = size};
    std::vector<std::size_t> present;
    for (std::size_t index = 0; index < bands.size(); ++index) {
        if (!bands.at(index)) continue;
        present.push_back(index);
        recipe.inputs.push_back({bands.at(index), [size, kind = kinds.at(index)](Region region) {
                                     return bandPart(waveletSupport(region, size), kind);
                                 }});
    }
    recipe.compute = [=](std::span<const Tile> in, AnyView out, Stream& stream) {
        std::array<View<const float>, 4> views;
        for (std::size_t index = 0; index < in.size(); ++index) views.at(present[index]) = in[index].as<float>();
        joinLevel(views, filter, size, out.as<float>(), stream);
    };
    recipe.seams.emplace();
    return makeStage(recipe);
}

Decomposition::Coefficients transformed(RasterPtr image, WaveletFilter filter, int levels) {
    Decomposition::Coefficients all;
    for (int level = 1; level <= levels; ++level) {
        const std::vector<RasterPtr> four = splitOnce(image, filter);
        all.insert(all.begin(), four.begin() + 1, four.end());
        image = four[0];
    }
    all.insert(all.begin(), image);
    return all;
}

}  // namespace

Decomposition Decomposition::of(const Picture& picture, WaveletFilter filter, int levels, Context& context) {
    const bool lossless = filter == WaveletFilter::Lossless53;
    if (lossless && picture.packing) {
        Decomposition ofCounts = of(picture.packed(), filter, levels, context);
        ofCounts.packing = picture.packing;
        ofCounts.physicalUnit = picture.unit;
        return ofCounts;
    }
    const bool whole = picture.type != StoredType::Float32;
    require(whole || !lossless, "the 5/3 filter takes integers only, and these values are floats. Use the 9/7 filter");
    Decomposition made{filter, waveletBands(picture.size(), levels), picture};
    for (const Picture::Band& band : picture.bands) {
        const bool plain = whole && !picture.noData && limitsOf(picture.type).high <= 65535;
        const Moments moments = plain ? Moments{picture.size().pixels()} : momentsOf(band.raster, context);
        require(plain || !lossless || moments.largestMagnitude() <= largestLosslessValue,
                "the 5/3 filter takes integers within ±1,048,576, and these are larger. Use the 9/7 filter");
        if (moments.count > 0 && !plain && moments.largestMagnitude() > largestLossyValue)
            throw InvalidArgument(
                fmt::format("the image has values of magnitude {}, which overflow the transform. If they stand for "
                            "no-data, declare that in the file",
                            roughText(moments.largestMagnitude())));
        const bool holes = moments.count < picture.size().pixels();
        const auto mean = static_cast<float>(whole ? std::round(moments.mean()) : moments.mean());
        made.planes.push_back(transformed(holes ? filled(band.raster, mean) : band.raster, filter, levels));
        made.valid.push_back(holes ? validityOf(band.raster) : nullptr);
    }
    if (picture.alpha) made.planes.push_back(transformed(filled(picture.alpha, 0), filter, levels));
    return made;
}

Decomposition Decomposition::shrunk(const std::vector<Shrinkage>& each) const {
    Decomposition edited = *this;
    for (std::size_t band = 0; band < bands.size(); ++band) {
        Shrinkage how = each.at(band);
        how.rounds = filter == WaveletFilter::Lossless53;
        const auto compute = [how](std::span<const Tile> in, AnyView out, Stream& stream) {
            shrink(in[0].as<float>(), how, out.as<float>(), stream);
        };
        for (std::size_t plane = 0; plane < valid.size() && (how.threshold > 0 || how.gain != 1); ++plane) {
            RasterPtr& raster = edited.planes[plane][band];
            if (!raster) continue;
            raster = makeStage({.name = makeKey("shrink", how),
                                .size = raster->size(),
                                .inputs = {StageInput::around(raster)},
                                .compute = compute});
        }
    }
    return edited;
}

RasterPtr Decomposition::masked(std::size_t plane, std::size_t band) const {
    const RasterPtr& raster = planes.at(plane).at(band);
    if (!raster || plane >= valid.size() || !valid[plane]) return raster;
    const double step = std::ldexp(1, bands[band].level);
    return quantityOf(raster, Quantity::Value,
                      warped(valid[plane], {step, 0, 0, 0, step, 0, 0, 0, 1}, raster->size(), Interpolation::Nearest));
}

std::vector<RasterPtr> Decomposition::allMasked() const {
    std::vector<RasterPtr> all;
    for (std::size_t plane = 0; plane < valid.size(); ++plane) {
        for (std::size_t band = bands.size(); band-- > 0;) {
            if (RasterPtr raster = masked(plane, band)) all.push_back(std::move(raster));
        }
    }
    return all;
}

RasterPtr Decomposition::mosaic(const Coefficients& coefficients) const {
    std::vector<MosaicPiece> pieces;
    for (std::size_t band = 0; band < bands.size(); ++band) {
        if (const RasterPtr& raster = coefficients[band])
            pieces.push_back({raster, raster->bounds(), bands[band].place.line, bands[band].place.sample});
    }
    return makeMosaic(form.size(), pieces);
}

RasterPtr Decomposition::inverse(std::size_t plane) const {
    const Coefficients& all = planes.at(plane);
    RasterPtr image = all[0];
    for (std::size_t first = 1; first < all.size(); first += 3) {
        const Region corner = bands[first + 2].place;
        image = joinOnce({image, all[first], all[first + 1], all[first + 2]}, filter,
                         {corner.endLine(), corner.endSample()});
    }
    return quantityOf(image, Quantity::Value, plane < valid.size() ? valid[plane] : nullptr);
}

Picture Decomposition::reconstruction() const {
    const auto stored = [this](std::size_t plane) {
        return form.type == StoredType::Float32
                   ? inverse(plane)
                   : mixed({inverse(plane)}, {.rounds = true, .limits = limitsOf(form.type)});
    };
    Picture picture = form.changed([&](const RasterPtr&, std::size_t plane) { return stored(plane); });
    // The 9/7 leaves a trace of a float alpha in its holes, which would make them solid.
    if (picture.alpha)
        picture.alpha =
            form.type != StoredType::Float32
                ? stored(valid.size())
                : mixed({mixed({inverse(valid.size())}, {.weights = {65535 / form.opaque}, .rounds = true})},
                        {{form.opaque / 65535}});
    return inPhysicalValues(picture);
}

}  // namespace burstlens::inspections
