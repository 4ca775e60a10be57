#pragma once

#include <QImage>
#include <QLineF>
#include <vector>

#include "widgets/view_transform.h"

namespace burstlens {

/// Vector marks in the scene's coordinates. Later ones go over earlier ones.
struct Marks {
    struct Circle {
        QPointF centre;
        float radius = 0;
        float angle = 0;  ///< Of its spoke, in degrees clockwise. NaN for none.
        QRgb colour = 0;
    };
    struct Line {
        QLineF line;
        QRgb colour = 0;
    };

    std::vector<Circle> circles;
    std::vector<Line> lines;
    std::vector<QPolygonF> highlights;
};

/// On a transparent image, from any thread. A few thousand marks are antialiased. More are plotted point by point, and
/// the more there are the smaller, so that they neither take long nor hide the picture.
QImage drawMarks(const Marks& marks, const ViewTransform& transform, QSize size, double pixelRatio);

}  // namespace burstlens
