#pragma once

#include <cmath>
#include <type_traits>

#include "gpu/wavelet/level_formulas.h"
#include "gpu/wavelet/wavelet.h"

namespace burstlens {

/// A filter as lifting steps. Step 0 changes the odd samples by their two neighbours, step 1 the even ones, and so on.
/// Each step reaches one sample further, so `steps` is also the halo.
template <class T>
struct Lifting;

template <>
struct Lifting<std::int32_t> {
    static constexpr int steps = 2;

    template <bool Forward>
    static BURSTLENS_SHARED std::int32_t lift(int step, std::int32_t value, std::int32_t neighbours) {
        const std::int32_t change = step == 0 ? -(neighbours >> 1) : (neighbours + 2) >> 2;
        return Forward ? value + change : value - change;
    }
    template <bool Forward>
    static BURSTLENS_SHARED std::int32_t scale(std::int32_t value, bool) {
        return value;
    }
};

template <>
struct Lifting<float> {
    static constexpr int steps = 4;

    template <bool Forward>
    static BURSTLENS_SHARED float lift(int step, float value, float neighbours) {
        const float weight = step == 0   ? -1.586134342059924F
                             : step == 1 ? -0.052980118572961F
                             : step == 2 ? 0.882911075530934F
                                         : 0.443506852043971F;
        return value + (Forward ? weight : -weight) * neighbours;
    }
    template <bool Forward>
    static BURSTLENS_SHARED float scale(float value, bool high) {
        constexpr double k = 1.230174104914001;
        return value * static_cast<float>(high == Forward ? k : 1 / k);
    }
};

/// The sample that stands at `position` of a signal mirrored about both ends, as often as it takes.
BURSTLENS_SHARED int mirrored(int position, int length) {
    if (position >= 0 && position < length) return position;
    if (length == 1) return 0;
    const int period = 2 * (length - 1);
    const int phase = (position < 0 ? -position : position) % period;
    return phase < length ? phase : period - phase;
}

/// What a level does to its results as it stores them, which saves denoising a pass of its own over each.
struct LevelOutput {
    bool shrinksDetails = false;
    Shrinkage details[3];  ///< For HL, LH and HH.
    float pixelWeight = 1;
    bool addsPixels = false;  ///< To what the image holds.

    BURSTLENS_SHARED float pixel(float value, const float& stored) const {
        return addsPixels ? stored + pixelWeight * value : pixelWeight * value;
    }
};

/// One level: an image, and its four bands in the order of BandKind. Coefficient (i, j) of the interleaved transform
/// is in band (i odd, j odd), at (i/2, j/2). The arithmetic is in T, whatever type the values are stored in.
template <class T, class Stored = T>
struct WaveletLevel {
    Size size;  ///< Of the image, which starts at (0, 0) and is mirrored about its edges.
    /// The side that is read has all of its values. Of the other side, only the views' regions are written.
    View<Stored> image;
    View<Stored> bands[4];
    Region wanted = Region::of(size);  ///< The pixels under those regions. It starts at an even line and sample.
    LevelOutput output{};              ///< Only for values that are stored as floats.
};

/// The 5/3 on whole numbers that are stored as floats.
using LosslessFloatLevel = WaveletLevel<std::int32_t, float>;

enum class WaveletDirection { Forward, Inverse };

void transformCpu(const WaveletLevel<std::int32_t>& level, WaveletDirection direction, Stream& stream);
void transformCpu(const WaveletLevel<float>& level, WaveletDirection direction, Stream& stream);
void transformCpu(const LosslessFloatLevel& level, WaveletDirection direction, Stream& stream);
void transformCuda(const WaveletLevel<std::int32_t>& level, WaveletDirection direction, Stream& stream);
void transformCuda(const WaveletLevel<float>& level, WaveletDirection direction, Stream& stream);
void transformCuda(const LosslessFloatLevel& level, WaveletDirection direction, Stream& stream);

}  // namespace burstlens
