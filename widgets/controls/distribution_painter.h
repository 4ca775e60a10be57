#pragma once

#include <QPainter>
#include <functional>

#include "widgets/controls/slider_scale.h"
#include "widgets/controls/track.h"

namespace burstlens {

/// Where a slider's values lie on its track.
struct TrackAxis {
    QRectF room;
    SliderScale scale;
    double knob = 0;
    std::function<double(double value)> pixelOf;
};

/// Paints the bars, the sweep, the ticks and the threshold's line. Returns the height of the axis, on which the knob
/// belongs.
double paintDistribution(QPainter& painter, const Distribution& distribution, const TrackAxis& axis);

}  // namespace burstlens
