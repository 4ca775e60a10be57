#include "app/window/picture/mark_overlay.h"

#include "widgets/picture/compared_view.h"
#include "widgets/picture/raster_view.h"

namespace burstlens::window {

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
        return source ? ScenePicture{drawMarks(source(visible), transform, size, ratio), visible} : ScenePicture();
    };
    workers_.draw([this, draw, source = source_, pinned = pinned_](const Workers::Post& post) {
        post([this, after = draw(source), before = pinned ? std::optional(draw(*pinned)) : std::nullopt] {
            views_->setOverlays(after, before);
        });
    });
}

}  // namespace burstlens::window
