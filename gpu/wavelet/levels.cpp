#include "gpu/runtime/buffer.h"
#include "gpu/runtime/pixelwise.h"
#include "gpu/wavelet/formulas.h"
#include "gpu/wavelet/level_formulas.h"

namespace burstlens {
namespace {

/// Transforms the support as if it were a whole image, straight between the caller's views.
template <class T>
void transformSupport(Region support, View<float> pixels, const std::array<View<float>, 4>& bands,
                      WaveletDirection direction, Stream& stream) {
    constexpr Size pair{2, 2};
    const auto inSupport = [](View<float> view, Region part) {
        const Region common = view.region.intersected(part);
        if (common.empty()) return View<float>();
        return View<float>{view.pointer(common.line, common.sample), common.moved(-part.line, -part.sample),
                           view.pitch};
    };
    WaveletLevel<T, float> level{.size = support.size(), .image = inSupport(pixels, support)};
    for (std::size_t index = 0; index < bands.size(); ++index)
        level.bands[index] = inSupport(bands.at(index), bandPart(support, static_cast<BandKind>(index)));
    if (direction == WaveletDirection::Inverse)
        level.wanted = level.image.region.inBlocks(pair).inPixels(pair).intersected(level.wanted);
    if (!level.wanted.empty()) BURSTLENS_DISPATCH(stream, transform, level, direction);
}

void transformSupport(Region support, View<float> pixels, const std::array<View<float>, 4>& bands, WaveletFilter filter,
                      WaveletDirection direction, Stream& stream) {
    if (filter == WaveletFilter::Lossless53) {
        transformSupport<std::int32_t>(support, pixels, bands, direction, stream);
    } else {
        transformSupport<float>(support, pixels, bands, direction, stream);
    }
}

/// Both directions share one description of a level. Each writes only its own side of it.
View<float> asWritable(View<const float> view) { return {const_cast<float*>(view.data), view.region, view.pitch}; }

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
    transformSupport(in.region, asWritable(in), bands, filter, WaveletDirection::Forward, stream);
}

void joinLevel(const std::array<View<const float>, 4>& bands, WaveletFilter filter, Size image, View<float> out,
               Stream& stream) {
    const Region support = waveletSupport(out.region, image);
    std::array<View<float>, 4> views;
    for (std::size_t index = 0; index < bands.size(); ++index) {
        const Region needed = bandPart(support, static_cast<BandKind>(index));
        require(needed.empty() || bands.at(index).region.contains(needed), "the bands must cover the support");
        views.at(index) = asWritable(bands.at(index));
    }
    transformSupport(support, out, views, filter, WaveletDirection::Inverse, stream);
}

void shrink(View<const float> in, const Shrinkage& how, View<float> out, Stream& stream) {
    require(in.region.contains(out.region), "the input must cover the region of interest");
    forEachPixel(out.region, ShrinkFormula{in, how, out}, stream);
}

}  // namespace burstlens
