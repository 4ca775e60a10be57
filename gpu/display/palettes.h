#pragma once

#include "gpu/display/display.h"

namespace burstlens {

/// Each takes equal steps in the Oklab colour space, so equal differences in value look equally large.
enum class ColourMap {
    Ocean,  ///< Violet through teal to yellow, with rising lightness.
    Ember,  ///< Near black through red to pale yellow, with rising lightness.
    Grey,
    Wheel,  ///< A circle of hues at one lightness: its ends meet, as phase does.
};

const Palette& paletteOf(ColourMap map);

}  // namespace burstlens
