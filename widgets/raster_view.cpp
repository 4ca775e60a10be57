#include "widgets/raster_view.h"

#include <QPainter>
#include <QResizeEvent>

#include "widgets/overview_inset.h"
#include "widgets/pan_zoom.h"
#include "widgets/swipe_line.h"
#include "widgets/theme.h"

namespace burstlens {
namespace {

constexpr double mostZoom = 64;
constexpr int margin = 8;
constexpr QColor highlight(255, 200, 60);

/// Returns the tag's width.
double drawTag(QPainter& painter, QPointF topLeft, const QString& text, const QColor& back, const QColor& ink) {
    const QRectF box(topLeft, painter.fontMetrics().size(Qt::TextSingleLine, text) + QSize(12, 4));
    painter.fillRect(box, back);
    painter.setPen(ink);
    painter.drawText(box, Qt::AlignCenter, text);
    return box.width();
}

}  // namespace

RasterView::RasterView(QWidget* parent) : QWidget(parent), inset_(new OverviewInset(this)) {
    setMinimumSize(160, 120);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setAccessibleName(tr("Picture"));
    new PanZoom(this);
    new SwipeLine(this);
    inset_->hide();
    connect(inset_, &OverviewInset::picked, this, &RasterView::centreOn);
}

void RasterView::setScene(QSize size) {
    picture_ = partial_ = before_ = overlay_ = {};
    beforeOverlay_.reset();
    labels_.clear();
    inset_->setPicture({});
    const bool same = scene_ == QSizeF(size);
    scene_ = size;
    moveTo(same && !fitted_ ? transform_ : fitted(), fitted_ || !same);
}

void RasterView::setAspect(double aspect) {
    const QPointF centre = visibleRect().center();
    transform_.aspect = aspect;
    fitted_ ? fit() : centreOn(centre);
}

void RasterView::setPicture(ScenePicture picture) {
    picture_ = std::move(picture);
    setPartialPicture({});
}

void RasterView::setPartialPicture(ScenePicture picture) {
    partial_ = std::move(picture);
    update();
}

void RasterView::setOutlines(QList<SceneOutline> outlines) {
    outlines_ = std::move(outlines);
    update();
}

void RasterView::setLabels(QList<SceneOutline> labels) {
    labels_ = std::move(labels);
    update();
}

void RasterView::setBefore(ScenePicture picture, const QString& leftTitle, const QString& rightTitle) {
    before_ = std::move(picture);
    swipeTitles_ = {leftTitle, rightTitle};
    update();
}

void RasterView::setOverlay(ScenePicture overlay, std::optional<ScenePicture> before) {
    if (overlay.image.isNull() && overlay_.image.isNull() && !before && !beforeOverlay_) return;
    overlay_ = std::move(overlay);
    beforeOverlay_ = std::move(before);
    update();
}

void RasterView::showOnlyBefore(std::optional<bool> before) {
    onlyBefore_ = before;
    update();
}

void RasterView::setShapes(QList<QPolygonF> shapes) {
    if (shapes == shapes_) return;
    shapes_ = std::move(shapes);
    update();
}

void RasterView::setDraft(QPolygonF draft, const QString& hint) {
    draft_ = std::move(draft);
    hint_ = hint;
    update();
}

void RasterView::setSwipe(double share) {
    swipe_ = std::clamp(share, 0.005, 0.995);
    update();
}

void RasterView::setRulers(QList<Ruler> rulers) {
    const bool refits = fitted_ && rulers.size() != rulers_.size();
    rulers_ = std::move(rulers);
    refits ? fit() : update();
}

void RasterView::setBadges(QStringList badges) {
    if (badges == badges_) return;
    badges_ = std::move(badges);
    update();
}

ViewTransform RasterView::fitted() const {
    return ViewTransform::fitting(sceneRect(),
                                  QRectF(rect()).adjusted(margin, margin, -margin, -margin) -
                                      (rulers_.isEmpty() ? QMarginsF() : rulerMargins(*this)),
                                  transform_.aspect);
}

void RasterView::follow(const RasterView& leader) {
    follows_ = true;
    scene_ = leader.scene_;
    rulers_ = leader.rulers_;
    takePlaceOf(leader);
}

void RasterView::fit() { moveTo(fitted(), true); }

void RasterView::zoomTo(const QRectF& place) {
    moveTo(ViewTransform::fitting(place, rect(), transform_.aspect), false);
}

void RasterView::zoomToPixels() {
    zoomBy(1 / (std::min(1.0, transform_.aspect) * devicePixelRatioF() * transform_.zoom), QRectF(rect()).center());
    // On whole pixels, so that none is averaged with its neighbour.
    transform_.origin = transform_.origin.toPoint();
    emit viewChanged();
}

void RasterView::zoomBy(double factor, QPointF widgetPoint) {
    ViewTransform next = transform_;
    const double fit = fitted().zoom;
    next.zoom = std::clamp(next.zoom * factor, std::min(fit, 1 / devicePixelRatioF()) / 2, std::max(4 * fit, mostZoom));
    next.pin(transform_.toScene(widgetPoint), widgetPoint);
    moveTo(next, false);
}

void RasterView::panBy(QPointF widgetDistance) {
    centreOn(transform_.toScene(QRectF(rect()).center() - widgetDistance));
}

void RasterView::centreOn(QPointF scenePoint) {
    ViewTransform next = transform_;
    next.pin({std::clamp(scenePoint.x(), 0.0, scene_.width()), std::clamp(scenePoint.y(), 0.0, scene_.height())},
             QRectF(rect()).center());
    moveTo(next, false);
}

void RasterView::moveTo(ViewTransform transform, bool fitted) {
    transform_ = transform;
    fitted_ = fitted;
    inset_->setView(sceneRect(), visibleRect(), transform_.aspect);
    inset_->move(width() - inset_->width() - margin, height() - inset_->height() - margin);
    inset_->setHidden(follows_ || visibleRect().contains(sceneRect()));
    update();
    emit viewChanged();
}

void RasterView::resizeEvent(QResizeEvent* event) {
    if (follows_) return;
    if (fitted_) return fit();
    const QSize before = event->oldSize().isValid() ? event->oldSize() : size();
    ViewTransform next = transform_;
    next.pin(transform_.toScene(QRectF({}, before).center()), QRectF(rect()).center());
    moveTo(next, false);
}

void RasterView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().dark());
    paintSide(painter, !before_.image.isNull() && onlyBefore_.value_or(false));
    if (isSwiping()) paintSwipe(painter);
    paintShapes(painter);
    if (!rulers_.isEmpty()) paintRulers(painter, *this, transform_, sceneRect(), rulers_[0], rulers_[1]);
    paintOverlays(painter);
}

void RasterView::paintPicture(QPainter& painter, const ScenePicture& picture) const {
    static const QBrush noData = noDataBrush();
    if (picture.image.isNull()) return;
    const QRectF place = transform_.toWidget(picture.place);
    painter.fillRect((place & transform_.toWidget(sceneRect()) & QRectF(rect())).adjusted(0.5, 0.5, -0.5, -0.5),
                     noData);
    // Rounding must not make a copy into a resampling, which takes three times as long.
    const QPointF misfit = place.bottomRight() - QPointF(rect().width(), rect().height());
    const bool fills = place.topLeft().manhattanLength() + misfit.manhattanLength() < 1e-3;
    painter.drawImage(fills ? QRectF(rect()) : place, picture.image);
}

void RasterView::paintSide(QPainter& painter, bool before) const {
    paintPicture(painter, before ? before_ : picture_);
    if (!before) paintPicture(painter, partial_);
    const ScenePicture& overlay = before && beforeOverlay_ ? *beforeOverlay_ : overlay_;
    if (!overlay.image.isNull()) painter.drawImage(transform_.toWidget(overlay.place), overlay.image);
    if (onlyBefore_ && !(before ? swipeTitles_.first : swipeTitles_.second).isEmpty())
        drawTag(painter, QPointF(width() / 2.0, margin), before ? swipeTitles_.first : swipeTitles_.second,
                QColor(0, 0, 0, 170), Qt::white);
}

void RasterView::paintSwipe(QPainter& painter) const {
    const int x = qRound(swipe_ * width());
    painter.setClipRect(0, 0, x, height());
    paintSide(painter, true);
    painter.setClipping(false);
    painter.fillRect(x - 2, 0, 4, height(), Qt::black);
    painter.fillRect(x - 1, 0, 2, height(), Qt::white);
    const double y = 2.0 * margin + painter.fontMetrics().height() + 4;
    const QString left = swipeTitles_.first + " ◂";
    drawTag(painter, {x - painter.fontMetrics().size(Qt::TextSingleLine, left).width() - 14.0, y}, left,
            QColor(0, 0, 0, 170), Qt::white);
    drawTag(painter, {x + 2.0, y}, "▸ " + swipeTitles_.second, QColor(0, 0, 0, 170), Qt::white);
}

void RasterView::paintShapes(QPainter& painter) const {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (QPolygonF shape : shapes_ + QList<QPolygonF>{draft_}) {
        for (QPointF& corner : shape) corner = transform_.toWidget(corner);
        for (const QPen& pen : {QPen(Qt::black, 3.5), QPen(highlight, 1.5)}) {
            painter.setPen(pen);
            painter.drawPolygon(shape);
        }
        if (shape.size() == 2) painter.drawEllipse(shape[0], 3, 3);  // Where a profile starts.
    }
    painter.restore();
}

void RasterView::paintOverlays(QPainter& painter) const {
    for (const SceneOutline& outline : outlines_) {
        const QRectF place = transform_.toWidget(outline.place) & QRectF(rect()).adjusted(-2, -2, 2, 2);
        if (place.isEmpty()) continue;
        painter.setPen(QPen(Qt::white, 1, Qt::DashLine));
        painter.drawRect(place);
        const double width = painter.fontMetrics().horizontalAdvance(outline.label) + 16;
        drawTag(painter,
                {std::max(2.0, place.left() - width), place.center().y() - painter.fontMetrics().height() / 2.0 - 2},
                outline.label, QColor(0, 0, 0, 170), Qt::white);
    }
    for (const SceneOutline& label : labels_) {
        const QRectF place = transform_.toWidget(label.place) & QRectF(rect()).adjusted(-2, -2, 2, 2);
        if (place.isEmpty()) continue;
        painter.setPen(label.marked ? QPen(highlight, 2) : QPen(QColor(255, 255, 255, 150)));
        painter.drawRect(label.marked ? place.adjusted(1, 1, -1, -1) : place);
        if (place.width() > painter.fontMetrics().horizontalAdvance(label.label) + 16 &&
            place.height() > painter.fontMetrics().height() + 8)
            drawTag(painter, place.topLeft() + QPointF(2, 2), label.label,
                    label.marked ? highlight : QColor(0, 0, 0, 170), label.marked ? Qt::black : Qt::white);
    }
    if (!hint_.isEmpty())
        drawTag(painter, QPointF(margin, height() - margin - painter.fontMetrics().height() - 4), hint_, highlight,
                Qt::black);
    QPointF corner(margin, margin);
    for (const QString& badge : badges_) corner.rx() += margin + drawTag(painter, corner, badge, highlight, Qt::black);
}

}  // namespace burstlens
