#pragma once

#include <cmath>
#include <vector>

#include "gpu/blur/blur.h"

/// Expands `Do` for each pixel type.
#define BURSTLENS_BLUR_TYPES(Do) Do(Grey8) Do(Rgb8) Do(Rgba8) Do(Grey16) Do(Rgb16) Do(Rgba16) Do(Rgb210) Do(float)

namespace burstlens {

/// What the blur needs to know of a pixel type. `marker` is the no-data value, or NaN.
template <class P>
struct PixelFormat;

template <class Channel, int Count>
struct PixelFormat<Pixel<Channel, Count>> {
    using P = Pixel<Channel, Count>;
    static constexpr int colours = Count == 4 ? 3 : Count;
    static constexpr int bits = 8 * sizeof(Channel);
    static constexpr bool hasAlpha = Count == 4;

    static BURSTLENS_SHARED int get(P pixel, int colour) { return pixel.channel[colour]; }
    static BURSTLENS_SHARED void set(P& pixel, int colour, int value) {
        pixel.channel[colour] = static_cast<Channel>(value);
    }
    static BURSTLENS_SHARED bool isSolid(P pixel, float marker) {
        if constexpr (hasAlpha) return pixel.channel[3] != 0;
        bool solid = false;
        for (int colour = 0; colour < Count; ++colour)
            solid = solid || static_cast<float>(pixel.channel[colour]) != marker;
        return solid;
    }
};

template <>
struct PixelFormat<Rgb210> {
    static constexpr int colours = 3;
    static constexpr int bits = 10;
    static constexpr bool hasAlpha = true;

    static BURSTLENS_SHARED int get(Rgb210 pixel, int colour) {
        return static_cast<int>(pixel.bits >> (10 * colour) & 1023);
    }
    static BURSTLENS_SHARED void set(Rgb210& pixel, int colour, int value) {
        pixel.bits = (pixel.bits & ~(1023U << (10 * colour))) | static_cast<std::uint32_t>(value) << (10 * colour);
    }
    static BURSTLENS_SHARED bool isSolid(Rgb210 pixel, float) { return pixel.bits >> 31 != 0; }
};

template <>
struct PixelFormat<float> {
    static constexpr int colours = 1;
    static constexpr int bits = 0;
    static constexpr bool hasAlpha = false;

    static BURSTLENS_SHARED float get(float pixel, int) { return pixel; }
    static BURSTLENS_SHARED void set(float& pixel, int, float value) { pixel = value; }
    static BURSTLENS_SHARED bool isSolid(float pixel, float marker) {
        return std::abs(pixel) <= 3.4028235e38F && pixel != marker;
    }
};

/// The weights are whole numbers over a power of two, so sums of integer pixels are exact in any order: in float for
/// 8 bits under the binomial's 12, and else in double on the CPU. Most cards are slow in double, and take whole
/// numbers.
template <class P, bool Binomial>
inline constexpr bool sumsInFloat = PixelFormat<P>::bits == 0 || (Binomial && PixelFormat<P>::bits == 8);
template <class P, bool Binomial>
using BlurSum = std::conditional_t<sumsInFloat<P, Binomial>, float, double>;
template <class P, bool Binomial>
using CudaBlurSum =
    std::conditional_t<sumsInFloat<P, Binomial>, float, std::conditional_t<Binomial, std::uint32_t, std::uint64_t>>;

/// A Gaussian's weights are whole numbers over 2 to this power, and their sum is under 1.
inline constexpr int gaussianWeightBits = 28;

/// One pass's result for a channel, from its weighted sum and the weight of its solid pixels.
template <class P, class Sum>
BURSTLENS_SHARED auto averageOf(Sum sum, Sum weight) {
    const Sum divisor = weight > 0 ? weight : Sum{1};
    if constexpr (PixelFormat<P>::bits == 0) {
        return sum / divisor;
    } else if constexpr (std::is_same_v<Sum, float>) {
        // A true quotient is a half exactly, or 1/8192 or more from one. Half of that gap absorbs the reciprocal's
        // error.
        return static_cast<int>(sum * (1.0F / divisor) + (0.5F + 1.0F / 16384));
    } else if constexpr (std::is_integral_v<Sum>) {
        // The float quotient is within 0.02 of the true one, so the nearest whole number is its floor or the next. The
        // remainder that decides is under twice the divisor, and so needs only the low 32 bits.
        const auto shortDivisor = static_cast<std::uint32_t>(divisor);
        const auto lower = static_cast<std::uint32_t>(static_cast<float>(sum) / static_cast<float>(shortDivisor));
        const auto remainder = static_cast<std::int32_t>(static_cast<std::uint32_t>(sum) - lower * shortDivisor);
        return static_cast<int>(lower) + (2 * remainder >= static_cast<std::int32_t>(shortDivisor) ? 1 : 0);
    } else {
        return static_cast<int>(std::floor(sum / divisor + 0.5));
    }
}

/// `own` with the averages of `sums`, whose last entry is the weight. A no-data pixel stays as it is.
template <class P, class Sum>
BURSTLENS_SHARED P blurred(P own, bool solid, const Sum (&sums)[PixelFormat<P>::colours + 1]) {
    using Format = PixelFormat<P>;
    P result = own;
    for (int colour = 0; colour < Format::colours; ++colour)
        Format::set(result, colour, averageOf<P>(sums[colour], sums[Format::colours]));
    return solid || Format::hasAlpha ? result : own;
}

/// C(2r, k) / 4^r.
constexpr float binomialWeight(int radius, int tap) {
    int weight = 1;
    for (int k = 0; k < tap; ++k) weight = weight * (2 * radius - k) / (k + 1);
    return static_cast<float>(weight) / static_cast<float>(1 << (2 * radius));
}

/// A pixel with its solidity. That is the input's in both passes, even if a blurred value happens to equal the marker.
template <class P>
struct BlurPixel {
    P pixel;
    bool solid;
};

template <class P>
struct BlurInput {
    View<const P> view;
    bool wrap;
    float marker;

    BURSTLENS_SHARED int wrapped(int sample) const {
        const Region region = view.region;
        if (!wrap || (sample >= region.sample && sample < region.endSample())) return sample;
        return region.sample + ((sample - region.sample) % region.samples + region.samples) % region.samples;
    }

    BURSTLENS_SHARED BlurPixel<P> at(int line, int sample) const {
        sample = wrapped(sample);
        return view.region.contains(line, sample) ? inside(line, sample) : BlurPixel<P>{};
    }

    BURSTLENS_SHARED BlurPixel<P> inside(int line, int sample) const {
        const P pixel = view.at(line, sample);
        return {pixel, PixelFormat<P>::isSolid(pixel, marker)};
    }
};

/// The terms that a pixel adds: its colours and 1, or zeros for a hole.
template <class Sum, class P>
BURSTLENS_SHARED void termsOf(BlurPixel<P> in, Sum (&terms)[PixelFormat<P>::colours + 1]) {
    using Format = PixelFormat<P>;
    for (int colour = 0; colour < Format::colours; ++colour)
        terms[colour] = in.solid ? static_cast<Sum>(Format::get(in.pixel, colour)) : 0;
    terms[Format::colours] = in.solid ? 1 : 0;
}

template <class P>
void blurCpu(BlurInput<P> in, const BlurOptions& options, View<P> out, Stream& stream);
template <class P>
void blurCuda(BlurInput<P> in, const BlurOptions& options, View<P> out, Stream& stream);
template <class P>
void gaussianBlurOfBytesCuda(BlurInput<P> in, const BlurOptions& options, View<P> out, Stream& stream);
/// For the most common type.
void binomialBlurCpu(BlurInput<Rgba8> in, int radius, View<Rgba8> out, Stream& stream);
void binomialBlurCuda(BlurInput<Rgba8> in, int radius, View<Rgba8> out, Stream& stream);

}  // namespace burstlens
