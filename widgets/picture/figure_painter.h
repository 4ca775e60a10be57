#pragma once

#include <QImage>
#include <QList>
#include <QPainter>
#include <QString>
#include <functional>
#include <optional>
#include <vector>

#include "widgets/look/tag.h"
#include "widgets/picture/colour_bar.h"
#include "widgets/picture/map_drawing.h"
#include "widgets/picture/marks.h"
#include "widgets/picture/outlines.h"
#include "widgets/picture/rulers.h"

namespace burstlens {

/// What a figure shows, ready to be painted.
struct FigureContent {
    struct Panel {
        QImage picture;  ///< It fills the panel's frame.
        QString name;
        std::function<Marks(const QRectF& visible)> marks;
        QList<SceneOutline> outlines;
    };

    QSize size;
    QString title;
    QString subtitle;
    QRectF place;                 ///< The part of the scene that each panel shows.
    std::optional<double> shape;  ///< A panel's height over its width. Without one, it fills the room.
    QList<Ruler> rulers;          ///< Down and across. A map has none.
    std::optional<MapDrawing> map;
    QList<QPolygonF> shapes;
    QList<SceneOutline> labels;
    Tag legend;
    double metresPerSample = 0;  ///< 0 if it is not known.
    std::optional<ColourScale> colours;
    std::vector<Panel> panels;  ///< Side by side, or one above the other if that makes them larger.

    /// Of the text and the lines. They grow with the figure, so that it reads the same at any size.
    double scale() const;
    QRect frameOf(std::size_t panel) const;
};

/// `pixelRatio` is how many of the pictures' pixels lie on one of the painter's.
void paintFigure(QPainter& painter, const FigureContent& content, double pixelRatio);

}  // namespace burstlens
