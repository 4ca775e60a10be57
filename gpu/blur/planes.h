#pragma once

#include <array>
#include <span>

#include "gpu/blur/blur.h"

/// The blur on float planes that stand for an image's stored channels. They round as the stored type would.
namespace burstlens {

struct PlaneFormat {
    int bits = 0;      ///< 8 or 16 for whole numbers, and 0 for floats.
    float lowest = 0;  ///< Of the stored type.
};

/// NaN is a hole, and stays one. Whole numbers with holes need `options.noData`: a value that no pixel has.
void blurPlane(View<const float> in, PlaneFormat format, const BlurOptions& options, View<float> out, Stream& stream);

/// One or three planes of whole numbers, with holes where `alpha` is 0 or a plane is NaN. All inputs have one region.
void blurPlanesUnderAlpha(std::span<const View<const float>> in, View<const float> alpha, PlaneFormat format,
                          const BlurOptions& options, std::span<const View<float>> out, Stream& stream);

/// Interleaves three planes of bytes, so that they can be blurred again and again as `Rgba8`. The pixels are solid
/// where no plane is NaN and `alpha`, if there is one, is above 0.
void packRgba8(const std::array<View<const float>, 3>& colours, View<const float> alpha, View<Rgba8> out,
               Stream& stream);

/// One colour of such pixels as a plane. It is NaN where the `original` plane is.
void unpackRgba8(View<const Rgba8> in, int colour, View<const float> original, View<float> out, Stream& stream);

}  // namespace burstlens
