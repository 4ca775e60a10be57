#pragma once

#include <QPainter>
#include <QPolygonF>
#include <optional>

#include "widgets/look/theme.h"
#include "widgets/picture/view_transform.h"

namespace burstlens {

/// What makes a picture a map, in the scene's coordinates.
struct MapDrawing {
    /// A meridian from north to south, or a parallel from west to east.
    struct GridLine {
        QPolygonF points;
        QString label;

        bool operator==(const GridLine&) const = default;
    };

    struct Footprint {
        QString swath;
        QString name;
        /// Its first edge, and then its last one back, with as many points each.
        QPolygonF ring;
        bool isOpen = false;

        bool operator==(const Footprint&) const = default;
    };

    QList<GridLine> meridians;
    QList<GridLine> parallels;
    QList<Footprint> footprints;
    /// Directions of length 1, in the middle of the view.
    QPointF north{0, -1};
    std::optional<QPointF> look;

    bool operator==(const MapDrawing&) const = default;
};

/// The compass lies in the top right corner.
inline constexpr double compassSide = 84;

/// `frame` is the part of the painter that shows the scene. A name is left out where it would meet one of `taken`, to
/// which it adds its own.
void paintMap(QPainter& painter, const MapDrawing& map, const ViewTransform& view, const QRectF& frame, double scale,
              const Colours& inks, QList<QRectF>& taken);

}  // namespace burstlens
