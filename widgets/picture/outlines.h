#pragma once

#include <QList>
#include <QPainter>
#include <QPolygonF>
#include <QString>

#include "widgets/look/tag.h"
#include "widgets/look/theme.h"
#include "widgets/picture/view_transform.h"

namespace burstlens {

/// A named part of a scene.
struct SceneOutline {
    enum class Style {
        Box,     ///< With its name inside, if there is room.
        Marked,  ///< The same, but it stands out.
        Band,    ///< Lines across the scene: dashed above and below, with the name over them.
        Strip,   ///< Lines across the scene, which are only named.
        Join,    ///< The line at which two parts meet, named at its right end.
        Spot,    ///< A dot at the place's corner, with the name beside it.
        Name,    ///< The name alone, around the place's corner.
        Note,    ///< A box that stays visible however small it is, with the name over it.
        Cut,     ///< A dashed line down the place's left edge, with the name beside it.
    };

    QRectF place;
    QString label;
    QString value;
    Style style = Style::Box;

    bool operator==(const SceneOutline&) const = default;
};

/// `frame` is the part of the painter that shows the scene. A name that would cover another, or one of `taken`, is left
/// out.
void paintOutlines(QPainter& painter, const QList<SceneOutline>& outlines, const ViewTransform& view,
                   const QRectF& frame, double scale, const Colours& inks, QList<QRectF> taken = {});

/// A point, a line or a polygon, white on a dark casing.
void paintShape(QPainter& painter, QPolygonF shape, const ViewTransform& view, double scale);

/// A bar of a round length, with that length. It has no part if the scale is not known.
Tag scaleBar(double metresPerPixel, double scale);

}  // namespace burstlens
