#include "gpu/blur/planes.h"

#include "gpu/blur/plane_formulas.h"
#include "gpu/runtime/buffer.h"
#include "gpu/runtime/pixelwise.h"

namespace burstlens {
namespace {

template <class P>
void blurPacked(std::span<const View<const float>> in, View<const float> alpha, float lowest, BlurOptions options,
                std::span<const View<float>> out, Stream& stream) {
    const Region from = in[0].region;
    const Region to = out[0].region;
    const Buffer packed(from.pixels() * std::int64_t{sizeof(P)}, stream);
    const Buffer blurred(to.pixels() * std::int64_t{sizeof(P)}, stream);
    PackFormula<P> pack{{}, lowest, options.noData.value_or(lowest), {packed.data<P>(), from, from.samples}};
    for (std::size_t i = 0; i < std::size(pack.in); ++i) pack.in[i] = i == 3 ? alpha : in[i % in.size()];
    forEachPixel(from, pack, stream);
    if (options.noData) *options.noData -= lowest;
    const View<P> result{blurred.data<P>(), to, to.samples};
    blur<P>(pack.out, options, result, stream);
    for (std::size_t i = 0; i < out.size(); ++i)
        forEachPixel(to, UnpackFormula<P>{result, static_cast<int>(i), in[i], lowest, out[i]}, stream);
}

}  // namespace

void blurPlane(View<const float> in, PlaneFormat format, const BlurOptions& options, View<float> out, Stream& stream) {
    if (format.bits == 0) return blur<float>(in, {options.radius, options.sigma, options.wrap}, out, stream);
    (format.bits == 8 ? blurPacked<Grey8> : blurPacked<Grey16>)({&in, 1}, {}, format.lowest, options, {&out, 1},
                                                                stream);
}

void blurPlanesUnderAlpha(std::span<const View<const float>> in, View<const float> alpha, PlaneFormat format,
                          const BlurOptions& options, std::span<const View<float>> out, Stream& stream) {
    require(format.bits != 0 && (in.size() == 1 || in.size() == 3) && out.size() == in.size(),
            "alpha goes with one or three planes of whole numbers");
    (format.bits == 8 ? blurPacked<Rgba8> : blurPacked<Rgba16>)(in, alpha, format.lowest,
                                                                {options.radius, options.sigma, options.wrap}, out,
                                                                stream);
}

void packRgba8(const std::array<View<const float>, 3>& colours, View<const float> alpha, View<Rgba8> out,
               Stream& stream) {
    for (const View<const float>& plane : {colours[0], colours[1], colours[2], alpha ? alpha : colours[0]})
        require(plane.region.contains(out.region), "the input must cover the region of interest");
    const View<std::uint32_t> words{reinterpret_cast<std::uint32_t*>(out.data), out.region, out.pitch};
    if (alpha) {
        forEachPixel(out.region, PackRgba8Formula<true>{{colours[0], colours[1], colours[2]}, alpha, words}, stream);
    } else {
        forEachPixel(out.region, PackRgba8Formula<false>{{colours[0], colours[1], colours[2]}, alpha, words}, stream);
    }
}

void unpackRgba8(View<const Rgba8> in, int colour, View<const float> original, View<float> out, Stream& stream) {
    require(colour >= 0 && colour < 3, "the colours are counted from 0 to 2");
    require(in.region.contains(out.region) && original.region.contains(out.region),
            "the input must cover the region of interest");
    const View<const std::uint32_t> words{reinterpret_cast<const std::uint32_t*>(in.data), in.region, in.pitch};
    forEachPixel(out.region, UnpackRgba8Formula{words, 8 * colour, original, out}, stream);
}

}  // namespace burstlens
