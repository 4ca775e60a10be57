#pragma once

#include "gpu/display/display.h"

namespace burstlens {

/// All but the last take equal steps in the Oklab colour space, so equal differences in value look equally large.
enum class ColourMap {
    Ocean,  ///< Violet through teal to yellow, with rising lightness.
    Ember,  ///< Near black through red to pale yellow, with rising lightness.
    Grey,
    Wheel,    ///< A circle of hues at one lightness: its ends meet, as phase does.
    Balance,  ///< Blue through near white to red, for values on both sides of 0.
    Plain,    ///< Grey in equal steps of sRGB, as viewers show a photograph.
};

const Palette& paletteOf(ColourMap map);

}  // namespace burstlens
