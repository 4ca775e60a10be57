#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gpu/display/display.h"

namespace burstlens {

/// The installed header gpu/display/palettes.h has an older `ColourMap` for released programs. This namespace keeps the
/// two apart for the linker, and a file can include only one of the headers.
inline namespace standard_colours {

enum class ColourMap {
    Viridis,
    Cividis,
    Inferno,
    Magma,
    Plasma,
    Turbo,
    Twilight,  ///< Its ends meet, as those of a phase do.
    Hsv,       ///< The circle of hues, whose ends meet too.
    Coolwarm,  ///< Moreland's diverging map, for values on both sides of 0.
    Grey,      ///< Grey in equal steps of lightness.
    Plain,     ///< Grey in equal steps of sRGB, as viewers show a photograph.
};

const Palette& paletteOf(ColourMap map);

inline bool isCyclic(ColourMap map) { return map == ColourMap::Twilight || map == ColourMap::Hsv; }

/// Gives the name that workspaces store, such as "viridis".
std::string colourMapName(ColourMap map);
std::vector<std::string> colourMapNames();
/// Finds a map by its stored name, or by the name of the map that it replaces, such as "ocean".
std::optional<ColourMap> findColourMap(std::string_view name);

}  // namespace standard_colours
}  // namespace burstlens
