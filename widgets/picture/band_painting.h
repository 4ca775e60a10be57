#pragma once

#include <QPainter>
#include <functional>

namespace burstlens {

/// Like `paint(painter)`, but on several threads that each paint some of the lines. One core takes several
/// milliseconds for each pass over a whole screen. `paint` must not set a clip other than by intersecting.
void paintInBands(QPainter& painter, const std::function<void(QPainter&)>& paint);

}  // namespace burstlens
