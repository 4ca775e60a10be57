#pragma once

#include <QPainter>
#include <QString>
#include <optional>

#include "widgets/look/theme.h"
#include "widgets/picture/view_transform.h"

namespace burstlens {

/// What an axis of a scene stands for: origin + step × the position on it.
struct Ruler {
    QString title;
    double origin = 0;
    double step = 1;
    /// Set if it counts things from 0. Its ticks are then whole numbers up to this.
    std::optional<int> count;
    bool operator==(const Ruler&) const = default;
};

/// The room that the rulers take, left of the scene and under it. `scale` is 1 for the window's usual text.
QMarginsF rulerMargins(double scale);

/// Paints them along the left and the bottom of `frame`, which is where the scene is seen.
void paintRulers(QPainter& painter, const QRectF& frame, const ViewTransform& view, const Ruler& down,
                 const Ruler& across, double scale, const Colours& inks);

}  // namespace burstlens
