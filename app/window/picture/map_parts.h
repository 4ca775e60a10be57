#pragma once

#include "app/session/open_data.h"
#include "app/window/picture/annotations.h"
#include "app/window/picture/projection.h"
#include "widgets/picture/map_drawing.h"

namespace burstlens::window {

/// @file
/// What is drawn on a map, in the window and in a figure.

/// The graticule, the bursts and the compass, for a part of a map.
MapDrawing drawMap(const session::OpenData& data, const MapSheet& sheet, const QRectF& visible);

QPolygonF ringOn(const MapSheet& sheet, const BurstFootprint& footprint);

/// The shapes of some vector files, on a map.
struct Overlays {
    Marks marks;
    QList<SceneOutline> names;
};

/// Throws FileError.
std::shared_ptr<const Overlays> readOverlays(const std::vector<std::string>& paths, const MapSheet& sheet);

/// Moves what is drawn over a layer to where the layer's pixels lie in the scene. A map also gets the overlays, if
/// there are any.
Annotations projected(Annotations annotations, const Projection& projection,
                      const std::shared_ptr<const Overlays>& overlays = nullptr);

}  // namespace burstlens::window
