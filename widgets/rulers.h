#pragma once

#include <QWidget>

#include "widgets/view_transform.h"

namespace burstlens {

/// What an axis of a scene stands for: origin + step × the position on it.
struct Ruler {
    QString title;
    double origin = 0;
    double step = 1;
};

/// About `count` multiples of 1, 2 or 5 times a power of ten.
QList<double> ticksBetween(double low, double high, int count);

/// The room that the rulers take, left of the scene and under it.
QMarginsF rulerMargins(const QWidget& widget);
/// They stay in view when the scene's edges leave it.
void paintRulers(QPainter& painter, const QWidget& widget, const ViewTransform& view, const QRectF& scene,
                 const Ruler& down, const Ruler& across);

}  // namespace burstlens
