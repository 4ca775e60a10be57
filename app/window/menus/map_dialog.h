#pragma once

#include "app/io/gdal/map_sheet.h"
#include "app/window/menus/window_parts.h"

namespace burstlens::window {

/// What is to be written on a map.
struct MapExport {
    io::MapRequest map;
    bool isLayerAlone = true;  ///< Else it is all bands of the tab's result.
};

/// Asks for the coordinate system and the pixel. None if the user cancels.
std::optional<MapExport> askForMap(const WindowParts& parts);

}  // namespace burstlens::window
