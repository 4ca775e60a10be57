#include "app/inspections/wavelet/decomposition.h"

#include <fmt/format.h>

#include "app/engine/image_stages.h"
#include "app/engine/measures.h"
#include "app/engine/mosaic.h"
#include "app/engine/planes.h"
#include "app/engine/text.h"
#include "gpu/wavelet/gains.h"

namespace burstlens::inspections {
namespace {

constexpr std::array kinds{BandKind::LL, BandKind::HL, BandKind::LH, BandKind::HH};

/// Leaves room in a float for the filters' gain over all levels.
constexpr double largestLossyValue = 1e30;

/// The share of a step by which the quantiser rounds towards 0. That saves more bits than it adds error.
constexpr double deadZone = 0.15;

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

Decomposition::Coefficients splitLevels(RasterPtr image, WaveletFilter filter, int levels) {
    Decomposition::Coefficients all;
    for (int level = 1; level <= levels; ++level) {
        const std::vector<RasterPtr> four = splitOnce(image, filter);
        all.insert(all.begin(), four.begin() + 1, four.end());
        image = four[0];
    }
    all.insert(all.begin(), image);
    return all;
}

/// The 5/3 rounds the result. A band without coefficients stays null.
RasterPtr shrinkBand(const RasterPtr& band, Shrinkage how, WaveletFilter filter) {
    if (!band || (how.threshold == 0 && how.gain == 1)) return band;
    how.rounds = how.rounds || filter == WaveletFilter::Lossless53;
    const auto compute = [how](std::span<const Tile> in, AnyView out, Stream& stream) {
        shrink(in[0].as<float>(), how, out.as<float>(), stream);
    };
    return makeStage({.name = makeKey("shrink", how),
                      .size = band->size(),
                      .inputs = {StageInput::around(band)},
                      .compute = compute});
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
        made.images.push_back(holes ? filled(band.raster, mean) : band.raster);
        made.planes.push_back(splitLevels(made.images.back(), filter, levels));
        made.valid.push_back(holes ? validityOf(band.raster) : nullptr);
    }
    if (picture.alpha) made.planes.push_back(splitLevels(filled(picture.alpha, 0), filter, levels));
    return made;
}

Decomposition Decomposition::withImages(const std::vector<RasterPtr>& others) const {
    Decomposition other = *this;
    other.images = others;
    for (std::size_t plane = 0; plane < others.size(); ++plane)
        other.planes.at(plane) = splitLevels(others[plane], filter, levels());
    return other;
}

Decomposition Decomposition::shrunk(const std::vector<Shrinkage>& each) const {
    Decomposition edited = *this;
    for (std::size_t band = 0; band < bands.size(); ++band) {
        for (std::size_t plane = 0; plane < valid.size(); ++plane)
            edited.planes[plane][band] = shrinkBand(planes[plane][band], each.at(band), filter);
    }
    return edited;
}

Decomposition Decomposition::quantised(double step) const {
    if (step == 0) return *this;
    std::vector<double> own;
    std::vector<Shrinkage> toIndices(bands.size());
    std::vector<Shrinkage> toValues(bands.size());
    for (std::size_t band = 0; band < bands.size(); ++band) {
        // The 5/3 has whole numbers already, and a float has no room for the inverse of a tiny step.
        const double finest = filter == WaveletFilter::Lossless53 ? 1 : 1e-30;
        const double apart = own.emplace_back(std::max(step / errorGain(bands[band], filter, form.size()), finest));
        if (apart == finest) continue;
        toIndices[band] = {.threshold = static_cast<float>(deadZone * apart),
                           .soft = true,
                           .gain = static_cast<float>(1 / apart),
                           .rounds = true};
        toValues[band] = {.gain = static_cast<float>(apart)};
    }
    Decomposition edited = shrunk(toIndices).shrunk(toValues);
    edited.steps = own;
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

RasterPtr Decomposition::asStored(const RasterPtr& values) const {
    return form.type == StoredType::Float32 ? values : mixed({values}, {.rounds = true, .limits = limitsOf(form.type)});
}

Picture Decomposition::reconstruction() const {
    const auto stored = [this](std::size_t plane) { return asStored(inverse(plane)); };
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

Picture Decomposition::transformedPicture() const {
    return inPhysicalValues(form.changed([this](const RasterPtr&, std::size_t plane) {
        return quantityOf(images.at(plane), Quantity::Value, valid[plane]);
    }));
}

}  // namespace burstlens::inspections
