#include "widgets/picture/compared_view.h"

#include <QHBoxLayout>

#include "widgets/picture/outlines.h"

namespace burstlens {

ComparedView::ComparedView(QWidget* parent) : QWidget(parent), twin_(new RasterView), main_(new RasterView) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(twin_, 1);
    layout->addWidget(main_, 1);
    twin_->setObjectName("twin");
    twin_->setAccessibleName(tr("Picture of A"));
    twin_->showOnlyBefore(true);
    twin_->follow(*main_);
    twin_->hide();
    flicker_.setInterval(500);
    connect(&flicker_, &QTimer::timeout, this, [this] { main_->showOnlyBefore(showsBefore_ = !showsBefore_); });
    connect(main_, &RasterView::viewChanged, this, [this] {
        const QSignalBlocker quiet(twin_);
        twin_->follow(*main_);
    });
    connect(twin_, &RasterView::viewChanged, this, [this] { main_->takePlaceOf(*twin_); });
    connect(twin_, &RasterView::pointed, main_, &RasterView::pointed);
}

void ComparedView::setBefore(const ScenePicture& picture, const QString& beforeTitle, const QString& afterTitle,
                             Mode mode) {
    if (picture.image.isNull()) mode = Swipe;
    for (RasterView* view : {main_, twin_}) view->setBefore(picture, beforeTitle, afterTitle);
    main_->showOnlyBefore(mode == Swipe ? std::nullopt : std::optional(mode == Flicker && showsBefore_));
    twin_->setVisible(mode == SideBySide);
    if (mode != Flicker) flicker_.stop();
    if (mode == Flicker && !flicker_.isActive()) flicker_.start();
}

void ComparedView::setOutlines(const QList<SceneOutline>& after, const std::optional<QList<SceneOutline>>& before) {
    for (RasterView* view : {main_, twin_}) view->setOutlines(after, before);
}

void ComparedView::setMap(const std::optional<MapDrawing>& map) {
    for (RasterView* view : {main_, twin_}) view->setMap(map);
}

void ComparedView::setShapes(const QList<QPolygonF>& shapes) {
    for (RasterView* view : {main_, twin_}) view->setShapes(shapes);
}

void ComparedView::setOverlays(const ScenePicture& after, const std::optional<ScenePicture>& before) {
    for (RasterView* view : {main_, twin_}) view->setOverlay(after, before);
}

}  // namespace burstlens
