#pragma once

#include <QImage>
#include <QLineF>
#include <QPolygonF>
#include <vector>

#include "widgets/picture/view_transform.h"

namespace burstlens {

/// Vector marks in the scene's coordinates. Later ones go over earlier ones.
struct Marks {
    struct Dot {
        QPointF centre;
        QRgb colour = 0;

        bool operator==(const Dot&) const = default;
    };

    struct Circle {
        QPointF centre;
        float radius = 0;
        float angle = 0;  ///< Of its spoke, in degrees clockwise. NaN for none.
        QRgb colour = 0;

        bool operator==(const Circle&) const = default;
    };

    struct Line {
        QLineF line;
        QRgb colour = 0;

        bool operator==(const Line&) const = default;
    };

    std::vector<Dot> dots;  ///< There may be millions.
    std::vector<Circle> circles;
    std::vector<Line> lines;
    std::vector<QPolygonF> highlights;
    std::vector<QPolygonF> paths;  ///< Open lines, all in one colour.

    bool operator==(const Marks&) const = default;
    bool isEmpty() const {
        return dots.empty() && circles.empty() && lines.empty() && highlights.empty() && paths.empty();
    }
};

/// On a transparent image, from any thread. The more dots there are the smaller, so that they neither take long nor
/// hide the picture.
QImage drawMarks(const Marks& marks, const ViewTransform& transform, QSize size, double pixelRatio);

/// Some lines of such an image, which share its pixels. Several threads can draw one each.
struct MarkBand {
    QImage image;
    int top = 0;
    int wholeHeight = 0;

    bool touches(double from, double to) const { return to >= top && from < top + image.height(); }
};

void drawMarks(const Marks& marks, const ViewTransform& transform, double pixelRatio, MarkBand& band);

}  // namespace burstlens
