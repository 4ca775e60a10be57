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

/// Keeps its last picture. Most results leave the marks as they were, and the view then has nothing to paint.
class MarkOverlay::Drawing {
public:
    struct Canvas {
        ViewTransform transform;
        QRectF visible;
        QSize size;
        double pixelRatio = 1;

        bool operator==(const Canvas& other) const {
            return visible == other.visible && size == other.size && pixelRatio == other.pixelRatio;
        }
    };

    ScenePicture draw(const Source& source, const Canvas& canvas) {
        Marks marks = source ? source(canvas.visible) : Marks();
        if (marks == marks_ && canvas == canvas_) return picture_;
        picture_ = {};
        if (!marks.isEmpty())
            picture_ = {drawMarksInBands(marks, canvas.transform, canvas.size, canvas.pixelRatio), canvas.visible};
        marks_ = std::move(marks);
        canvas_ = canvas;
        return picture_;
    }

private:
    Marks marks_;
    Canvas canvas_;
    ScenePicture picture_;
};

MarkOverlay::MarkOverlay(ComparedView* views, Workers& workers)
    : QObject(views),
      views_(views),
      workers_(workers),
      drawing_(std::make_shared<Drawing>()),
      pinnedDrawing_(std::make_shared<Drawing>()) {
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
    const Drawing::Canvas canvas{view.transform(), view.visibleRect(), view.size(), view.devicePixelRatioF()};
    workers_.draw([this, canvas, source = source_, pinned = pinned_, drawing = drawing_,
                   pinnedDrawing = pinnedDrawing_](const Workers::Post& post) {
        post([this, after = drawing->draw(source, canvas),
              before = pinned ? std::optional(pinnedDrawing->draw(*pinned, canvas)) : std::nullopt] {
            views_->setOverlays(after, before);
        });
    });
}

}  // namespace burstlens::window
