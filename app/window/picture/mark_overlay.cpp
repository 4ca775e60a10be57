#include "app/window/picture/mark_overlay.h"

#include "gpu/runtime/buffer.h"
#include "gpu/runtime/parallel.h"
#include "widgets/picture/compared_view.h"
#include "widgets/picture/raster_view.h"

namespace burstlens::window {
namespace {

/// Like `drawMarks`, on all cores and in recycled memory, since fresh pages would take longer than the drawing.
QImage drawMarksInBands(const Marks& marks, const ViewTransform& transform, QSize size, double pixelRatio) {
    constexpr QImage::Format format = QImage::Format_ARGB32_Premultiplied;
    const QSize pixels = (size * pixelRatio).expandedTo({1, 1});
    const qsizetype lineBytes = pixels.width() * qsizetype{sizeof(QRgb)};
    const Buffer buffer = Buffer::onHost(lineBytes * pixels.height());
    const int bandLines = divideUp(pixels.height(), threadLimit());
    parallelBlocks({0, 0, pixels.height(), 1}, {bandLines, 1}, [&](Region lines) {
        MarkBand band{QImage(buffer.data<uchar>() + lines.line * lineBytes, pixels.width(), lines.lines, format),
                      lines.line, pixels.height()};
        drawMarks(marks, transform, pixelRatio, band);
    });
    return {buffer.data<uchar>(),
            pixels.width(),
            pixels.height(),
            format,
            [](void* owner) { delete static_cast<Buffer*>(owner); },
            new Buffer(buffer)};
}

}  // namespace

MarkOverlay::MarkOverlay(ComparedView* views, Workers& workers) : QObject(views), views_(views), workers_(workers) {
    connect(&views->main(), &RasterView::viewChanged, this, &MarkOverlay::redraw);
}

void MarkOverlay::setSource(Source source, std::optional<Source> pinned) {
    source_ = std::move(source);
    pinned_ = std::move(pinned);
    if (!source_ && !pinned_.value_or(nullptr)) {
        workers_.cancel(Workers::Drawing);
        views_->setOverlays({}, {});
    }
    redraw();
}

void MarkOverlay::redraw() {
    if (!source_ && !pinned_.value_or(nullptr)) return;
    const RasterView& view = views_->main();
    const auto draw = [transform = view.transform(), visible = view.visibleRect(), size = view.size(),
                       ratio = view.devicePixelRatioF()](const Source& source) {
        const Marks marks = source ? source(visible) : Marks();
        if (marks.isEmpty()) return ScenePicture();
        return ScenePicture{drawMarksInBands(marks, transform, size, ratio), visible};
    };
    workers_.draw([this, draw, source = source_, pinned = pinned_](const Workers::Post& post) {
        post([this, after = draw(source), before = pinned ? std::optional(draw(*pinned)) : std::nullopt] {
            views_->setOverlays(after, before);
        });
    });
}

}  // namespace burstlens::window
