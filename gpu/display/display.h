#pragma once

#include <array>

#include "gpu/display/quantity.h"
#include "gpu/runtime/stream.h"
#include "gpu/runtime/view.h"

/// From a raster to the pixels on screen, on the raster's device: reduce, then paint.
namespace burstlens {

/// The quantity of each sample or cell, and NaN for no-data. Where a mask is given, pixels at which it is not
/// above 0 are NaN too.
void extract(ConstView in, Quantity quantity, View<float> out, Stream& stream, View<const float> mask = {});

/// CInt16 or CFloat32 samples as CFloat32.
void toCFloat32(ConstView in, View<CFloat32> out, Stream& stream);

/// Adds every valid pixel of `in` to its cell, where cell (i, j) holds the block of `factor` pixels that
/// starts at (i·factor.lines, j·factor.samples). Start from zeroed cells; strips may cut through a block.
void reduce(ConstView in, Quantity quantity, Size factor, View<Cell> cells, Stream& stream);

/// Where the screen lies in the scene. Pixel (i, j) of the scene covers [i, i + 1) × [j, j + 1).
struct Viewport {
    double line = 0;  ///< Of the screen's top left corner.
    double sample = 0;
    double linesPerPixel = 1;
    double samplesPerPixel = 1;

    constexpr bool operator==(const Viewport&) const = default;
};

/// Reduced pixels with the scale that they are read on. Without cells, it is not used.
struct Channel {
    View<const Cell> cells;
    Size factor{1, 1};
    Quantity quantity = Quantity::Value;
    Range range;
};

using Palette = std::array<Argb, 256>;

struct Paint {
    Channel colour;      ///< Looked up in the palette.
    Channel brightness;  ///< Darkens the colour towards the low end of its range.
    Channel mask;        ///< Where it is below range.low, the pixel gets `maskColour`.
    Palette palette{};
    /// Shows the brightness in grey where the colour has no data, and leaves the colour pure elsewhere.
    bool backdrop = false;
    Argb maskColour = 0xFF303030;
    /// With these two, `colour` is the red of a colour picture, and the palette is not used.
    Channel green;
    Channel blue;
    Channel alpha;  ///< Transparent at the low end of its range.
};

/// Paints screen pixels. Each averages the cells under it by area. No-data is transparent.
void paint(const Paint& style, Viewport viewport, View<Argb> out, Stream& stream);

}  // namespace burstlens
