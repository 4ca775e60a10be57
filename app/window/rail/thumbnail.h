#pragma once

#include <QImage>
#include <QPainter>
#include <string>

#include "app/engine/context.h"
#include "app/engine/layer.h"

namespace burstlens::window {

/// A small picture of a file's middle, which fills `size`. It is null for data that would take long to read. Throws
/// Error.
QImage makeThumbnail(const std::string& path, QSize size, Context& context);
QImage makeThumbnail(const Layer& layer, QSize size, Context& context);

/// The middle of a picture, cut to the shape of a box, with round corners.
void drawThumbnail(QPainter& painter, const QRectF& box, const QImage& picture, double radius);

}  // namespace burstlens::window
