#include "app/window/rail/thumbnail.h"

#include <QBrush>
#include <QTransform>
#include <algorithm>
#include <cmath>

#include "app/engine/frame.h"
#include "app/engine/layer.h"
#include "app/inspections/image/image_inspection.h"
#include "app/io/readers.h"
#include "app/model/product.h"
#include "app/session/open_data.h"
#include "app/window/picture/annotations.h"
#include "app/window/picture/layer_recipe.h"
#include "app/window/qt_text.h"

namespace burstlens::window {
namespace {

/// More than any camera's picture. A larger raster needs overviews.
constexpr std::int64_t mostThumbnailPixels = 200 << 20;

}  // namespace

QImage makeThumbnail(const std::string& path, QSize size, Context& context) {
    Product product = io::openProduct(path);
    if (product.satelliteDate() != nullptr || product.needsChoice || product.recording() != nullptr) return {};
    const session::OpenData data = session::openData({std::move(product)}, {});
    return makeThumbnail(
        inspections::imageInspection().layer(data.input, inspections::imageInspection().defaults(), "", context), size,
        context);
}

QImage makeThumbnail(const Layer& layer, QSize size, Context& context) {
    const bool isHuge = layer.size().pixels() > mostThumbnailPixels;
    if (isHuge && !layer.colour.raster->overview(std::max(layer.size().lines, layer.size().samples) / size.width()))
        return {};

    const QSizeF whole = toQt(layer.size());
    QRectF place(
        {}, QSizeF(size.width(), size.height() / groundAspect(layer.grid.spacing)).scaled(whole, Qt::KeepAspectRatio));
    place.moveCenter(QRectF({}, whole).center());
    const Screen screen(size, place);
    const Context::Scope uncached(
        context, {.cancel = context.hooks().cancel, .yield = context.hooks().yield, .keepsTiles = false});

    // The first whole frame is enough, also if it is only provisional.
    struct Enough {
        QImage image;
    };

    try {
        renderFrame(layer, screen.viewport, screen.size, context, [](const Frame& frame) {
            if (frame.kind != FrameKind::Partial) throw Enough{pictureOf(frame).image.copy()};
        });
    } catch (const Enough& enough) {
        return enough.image;
    }
    return {};
}

void drawThumbnail(QPainter& painter, const QRectF& box, const QImage& picture, double radius) {
    const double ratio = painter.device()->devicePixelRatioF();
    const QImage fitted =
        picture.scaled((box.size() * ratio).toSize(), Qt::KeepAspectRatioByExpanding, Qt::SmoothTransformation);
    QBrush brush(fitted);
    brush.setTransform(QTransform::fromTranslate(std::round(box.center().x() - fitted.width() / ratio / 2),
                                                 std::round(box.center().y() - fitted.height() / ratio / 2))
                           .scale(1 / ratio, 1 / ratio));
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(brush);
    painter.drawRoundedRect(box, radius, radius);
    painter.restore();
}

}  // namespace burstlens::window
