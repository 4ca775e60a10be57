#pragma once

#include <optional>
#include <vector>

#include "gpu/runtime/stream.h"
#include "gpu/runtime/view.h"

namespace burstlens {

/// Interleaved channels. Where there are four, the last is alpha.
template <class Channel, int Count>
struct alignas(Count == 4 ? 4 * sizeof(Channel) : sizeof(Channel)) Pixel {
    Channel channel[Count];
};

using Grey8 = Pixel<std::uint8_t, 1>;
using Rgb8 = Pixel<std::uint8_t, 3>;
using Rgba8 = Pixel<std::uint8_t, 4>;
using Grey16 = Pixel<std::uint16_t, 1>;
using Rgb16 = Pixel<std::uint16_t, 3>;
using Rgba16 = Pixel<std::uint16_t, 4>;

/// Ten bits a channel, red lowest. The top bit is set where the pixel is solid.
struct Rgb210 {
    std::uint32_t bits;
};

inline constexpr int largestBlurRadius = 6;
inline constexpr double largestBlurSigma = 100;

struct BlurOptions {
    /// The binomial weights C(2r, k), for r from 1 to `largestBlurRadius`.
    int radius = 1;
    /// In place of the radius: a Gaussian that is cut at 4σ.
    std::optional<double> sigma;
    /// The image's left and right edges meet, as in a panorama. The input view must then hold whole lines.
    bool wrap = false;
    /// Marks the holes of a type without alpha: pixels with this value in every channel. NaN always does.
    std::optional<float> noData;

    /// How far the blur reaches. Throws InvalidArgument if the radius or σ is out of range.
    int halo() const;
};

/// For taps 0 to 2·halo. Only their proportions matter.
std::vector<float> blurWeights(const BlurOptions& options);

/// A separable Gaussian that knows about holes. Along the lines, and then down the columns, each channel becomes
/// Σ w·solid·value / Σ w·solid, or 0 where nothing is solid. Outside the input view nothing is. Every pixel keeps its
/// own alpha, and no-data stays no-data. Integers round to nearest after each pass, to the same values on every device.
///
/// P is one of the types above, or float. The views do not overlap.
template <class P>
void blur(View<const P> in, const BlurOptions& options, View<P> out, Stream& stream);

}  // namespace burstlens
