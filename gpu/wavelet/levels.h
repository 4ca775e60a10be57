#pragma once

#include <array>

#include "gpu/wavelet/wavelet.h"

/// One level at a time on part of an image, with the bits that the whole transform gives. Values are floats for both
/// filters. Bands come in the order of BandKind, each in its own coordinates.
namespace burstlens {

enum class WaveletFilter { Lossless53, Lossy97 };

/// The 5/3 grows by under 4 bits, and floats hold whole numbers of 24.
inline constexpr float largestLosslessValue = 1 << 20;

/// The part of a level's image whose transform is exact on `pixels`, and whose coefficients give those back.
Region waveletSupport(Region pixels, Size image);
/// The coefficients that a region with an even start has in a band.
Region bandPart(Region pixels, BandKind kind);

/// `in` is the support of the bands' regions.
void splitLevel(View<const float> in, WaveletFilter filter, const std::array<View<float>, 4>& bands, Stream& stream);
/// The bands cover their parts of the support of `out`.
void joinLevel(const std::array<View<const float>, 4>& bands, WaveletFilter filter, Size image, View<float> out,
               Stream& stream);

struct Shrinkage {
    float threshold = 0;  ///< Coefficients of this magnitude or less become 0.
    bool soft = false;    ///< The others move towards 0 by as much.
    float gain = 1;       ///< Applied after the threshold.
    bool rounds = false;  ///< To whole numbers, as the 5/3 needs.
};

void shrink(View<const float> in, const Shrinkage& how, View<float> out, Stream& stream);

}  // namespace burstlens
