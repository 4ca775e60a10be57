#include "gpu/runtime/buffer.h"
#include "gpu/runtime/pixelwise.h"
#include "gpu/wavelet/level_formulas.h"

namespace burstlens {
namespace {

template <class From, class To>
void convert(View<const From> in, View<To> out, Stream& stream) {
    if constexpr (std::is_same_v<From, To>) {
        copyPixels(in, out, stream);
    } else {
        forEachPixel(in.region.intersected(out.region), ConvertFormula<From, To>{in, out}, stream);
    }
}

/// A region's pixels and its coefficients, in the transform's own type.
template <class T>
struct Scratch {
    Buffer pixels;
    Buffer storage;
    View<T> image;

    Scratch(Region region, Stream& stream)
        : pixels(region.pixels() * 4, stream),
          storage(region.pixels() * 4, stream),
          image{pixels.data<T>(), region, region.samples} {}

    View<T> band(std::size_t index) const {
        const WaveletBand stored = waveletBands(image.region.size(), 1).at(index);
        return {storage.data<T>() + stored.offset, bandPart(image.region, stored.kind), stored.place.samples};
    }
};

template <class T>
void split(View<const float> in, const std::array<View<float>, 4>& bands, Stream& stream) {
    const Scratch<T> scratch(in.region, stream);
    convert(in, scratch.image, stream);
    forwardWavelet(View<const T>(scratch.image), 1, scratch.storage.template data<T>(), stream);
    for (std::size_t i = 0; i < bands.size(); ++i) convert<T>(scratch.band(i), bands.at(i), stream);
}

template <class T>
void join(const std::array<View<const float>, 4>& bands, Region support, View<float> out, Stream& stream) {
    const Scratch<T> scratch(support, stream);
    for (std::size_t i = 0; i < bands.size(); ++i) {
        const View<T> band = scratch.band(i);
        require(band.region.empty() || bands.at(i).region.contains(band.region), "the bands must cover the support");
        convert(bands.at(i), band, stream);
    }
    inverseWavelet(scratch.storage.template data<T>(), 1, scratch.image, stream);
    convert<T>(scratch.image, out, stream);
}

}  // namespace

Region waveletSupport(Region pixels, Size image) {
    constexpr Size pair{2, 2};
    return pixels.inBlocks(pair).grown({2, 2}).inPixels(pair).intersected(Region::of(image));
}

Region bandPart(Region pixels, BandKind kind) {
    const bool highDown = kind == BandKind::LH || kind == BandKind::HH;
    const bool highAcross = kind == BandKind::HL || kind == BandKind::HH;
    return {pixels.line / 2, pixels.sample / 2, (pixels.lines + (highDown ? 0 : 1)) / 2,
            (pixels.samples + (highAcross ? 0 : 1)) / 2};
}

void splitLevel(View<const float> in, WaveletFilter filter, const std::array<View<float>, 4>& bands, Stream& stream) {
    require(in.region.line % 2 == 0 && in.region.sample % 2 == 0, "the input must start at an even pixel");
    (filter == WaveletFilter::Lossless53 ? split<std::int32_t> : split<float>)(in, bands, stream);
}

void joinLevel(const std::array<View<const float>, 4>& bands, WaveletFilter filter, Size image, View<float> out,
               Stream& stream) {
    (filter == WaveletFilter::Lossless53 ? join<std::int32_t> : join<float>)(bands, waveletSupport(out.region, image),
                                                                             out, stream);
}

void shrink(View<const float> in, const Shrinkage& how, View<float> out, Stream& stream) {
    require(in.region.contains(out.region), "the input must cover the region of interest");
    forEachPixel(out.region, ShrinkFormula{in, how, out}, stream);
}

}  // namespace burstlens
