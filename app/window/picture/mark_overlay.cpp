#include "app/window/picture/mark_overlay.h"

#include "widgets/raster_view.h"

namespace burstlens {

MarkOverlay::MarkOverlay(RasterView* view, Workers& workers) : QObject(view), view_(view), workers_(workers) {
    connect(view, &RasterView::viewChanged, this, &MarkOverlay::redraw);
}

void MarkOverlay::setSource(Source source) {
    if (source_ && !source) {
        workers_.cancel(Workers::Drawing);
        view_->setOverlay({});
    }
    source_ = std::move(source);
    redraw();
}

void MarkOverlay::redraw() {
    if (!source_) return;
    workers_.draw([this, source = source_, transform = view_->transform(), visible = view_->visibleRect(),
                   size = view_->size(), ratio = view_->devicePixelRatioF()](const Workers::Post& post) {
        post([this, picture = ScenePicture{drawMarks(source(visible), transform, size, ratio), visible}] {
            view_->setOverlay(picture);
        });
    });
}

}  // namespace burstlens
