#include "widgets/picture/raster_view.h"

#include <QBrush>
#include <QRegion>
#include <algorithm>
#include <cmath>
#include <utility>

#include "widgets/look/painting.h"
#include "widgets/look/tag.h"
#include "widgets/look/theme.h"
#include "widgets/picture/band_painting.h"
#include "widgets/picture/map_drawing.h"
#include "widgets/picture/overview_inset.h"
#include "widgets/picture/pan_zoom.h"
#include "widgets/picture/swipe_line.h"

namespace burstlens {
namespace {

constexpr double mostZoom = 64;
constexpr int margin = 12;
constexpr int leastHeightForInset = 420;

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

void RasterView::setScene(QSize size, bool keepsZoom) {
    picture_ = partial_ = before_ = overlay_ = {};
    beforeOverlay_.reset();
    labels_.clear();
    inset_->setPicture({});
    const QSizeF before = std::exchange(scene_, size);
    const QPointF centre = visibleRect().center();
    if (fitted_ || (before != scene_ && !keepsZoom)) {
        fit();
    } else if (before == scene_) {
        moveTo(transform_, false);
    } else {
        centreOn({centre.x() * scene_.width() / before.width(), centre.y() * scene_.height() / before.height()});
    }
}

void RasterView::setAspect(double aspect) {
    const QPointF centre = visibleRect().center();
    transform_.aspect = aspect;
    if (fittedPlace_) return zoomTo(QRectF(*fittedPlace_));
    fitted_ ? fit() : centreOn(centre);
}

void RasterView::setTimeline(bool isTimeline) {
    if (std::exchange(isTimeline_, isTimeline) != isTimeline && isTimeline) fit();
}

void RasterView::setPicture(ScenePicture picture) {
    // The stage around a picture that has not moved needs no painting.
    const bool staysInPlace = !picture_.image.isNull() && picture.place == picture_.place;
    const bool isUnchanged =
        staysInPlace && picture.image.cacheKey() == picture_.image.cacheKey() && partial_.image.isNull();
    picture_ = std::move(picture);
    partial_ = {};
    if (isUnchanged) return;
    update(staysInPlace ? sceneOnWidget() : rect());
}

QRect RasterView::sceneOnWidget() const {
    return (transform_.toWidget(sceneRect()).adjusted(-1, -1, 1, 1) & QRectF(rect())).toAlignedRect();
}

void RasterView::setPartialPicture(ScenePicture picture) {
    partial_ = std::move(picture);
    update();
}

void RasterView::setOutlines(QList<SceneOutline> outlines, std::optional<QList<SceneOutline>> before) {
    if (outlines == outlines_ && before == beforeOutlines_) return;
    beforeOutlines_ = std::move(before);
    outlines_ = std::move(outlines);
    update();
}

void RasterView::setLabels(QList<SceneOutline> labels) {
    if (labels == labels_) return;
    labels_ = std::move(labels);
    update();
}

void RasterView::setBefore(ScenePicture picture, const QString& leftTitle, const QString& rightTitle) {
    const bool showedBefore = !before_.image.isNull();
    const bool staysInPlace =
        showedBefore && picture.place == before_.place && swipeTitles_ == std::pair(leftTitle, rightTitle);
    before_ = std::move(picture);
    swipeTitles_ = {leftTitle, rightTitle};
    if (showedBefore || !before_.image.isNull() || onlyBefore_) update(staysInPlace ? sceneOnWidget() : rect());
}

void RasterView::setMap(std::optional<MapDrawing> map) {
    if (map == map_) return;
    map_ = std::move(map);
    showInset();
    update();
}

void RasterView::setCovered(QList<QRectF> covered) {
    if (std::exchange(covered_, std::move(covered)) != covered_ && map_) update();
}

void RasterView::setInsetWanted(bool isWanted) {
    wantsInset_ = isWanted;
    showInset();
}

void RasterView::showInset() {
    inset_->setHidden(follows_ || !wantsInset_ || map_ || height() < leastHeightForInset || fitted_ ||
                      transform_.toScene(QRectF(rect().adjusted(-1, -1, 1, 1))).contains(sceneRect()));
}

void RasterView::setOverlay(ScenePicture overlay, std::optional<ScenePicture> before) {
    if (overlay.image.cacheKey() == overlay_.image.cacheKey() && overlay.place == overlay_.place && !before &&
        !beforeOverlay_)
        return;
    overlay_ = std::move(overlay);
    beforeOverlay_ = std::move(before);
    update();
}

void RasterView::showOnlyBefore(std::optional<bool> before) {
    if (before == onlyBefore_) return;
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
    if (rulers == rulers_) return;
    const bool refits = fitted_ && rulers.size() != rulers_.size();
    rulers_ = std::move(rulers);
    refits ? fit() : update();
}

void RasterView::setHighlight(QPolygonF highlight) {
    if (highlight == highlight_) return;
    highlight_ = std::move(highlight);
    update();
}

QRectF RasterView::pictureRect() const {
    return QRectF(rect()) - (rulers_.isEmpty() ? QMarginsF() : rulerMargins(scaleOf(font())));
}

ViewTransform RasterView::fitting(const QRectF& place) const {
    const QRectF room = pictureRect();
    const double filling = room.height() / room.width() * place.width() / place.height();
    return ViewTransform::fitting(place, room, isTimeline_ ? filling : transform_.aspect);
}

ViewTransform RasterView::keptOnTimeline(ViewTransform transform) const {
    const QRectF room = pictureRect();
    const QPointF middle = transform.toScene(room.center());
    const double across = std::max(transform.zoom, room.width() / scene_.width());
    const double down = std::max(transform.zoom * transform.aspect, room.height() / scene_.height());
    const auto within = [](double centre, double seen, double whole) {
        return std::max(seen / 2, std::min(centre, whole - seen / 2));
    };
    ViewTransform kept{.zoom = across, .aspect = down / across};
    kept.pin({within(middle.x(), room.width() / across, scene_.width()),
              within(middle.y(), room.height() / down, scene_.height())},
             room.center());
    return kept;
}

void RasterView::follow(const RasterView& leader) {
    follows_ = true;
    scene_ = leader.scene_;
    rulers_ = leader.rulers_;
    isTimeline_ = leader.isTimeline_;
    takePlaceOf(leader);
}

void RasterView::fit() { moveTo(fitted(), true); }

void RasterView::zoomTo(const QRectF& place) {
    moveTo(fitting(place), false);
    fittedPlace_ = place;
}

double RasterView::magnification() const {
    if (isTimeline_) return transform_.zoom / fitted().zoom;
    return std::min(1.0, transform_.aspect) * devicePixelRatioF() * transform_.zoom;
}

void RasterView::magnifyTo(double wanted) { zoomBy(wanted / magnification(), QRectF(rect()).center()); }

void RasterView::zoomToPixels() {
    magnifyTo(1);
    // On whole pixels, so that none is averaged with its neighbour.
    transform_.origin = transform_.origin.toPoint();
    emit viewChanged();
}

void RasterView::zoomBy(double factor, QPointF widgetPoint, Qt::Orientation axis) {
    ViewTransform next = transform_;
    const ViewTransform whole = fitted();
    const auto zoomed = [factor](double now, double least, double fit) {
        return std::clamp(now * factor, least, std::max(4 * fit, mostZoom));
    };
    const double down = next.zoom * next.aspect;
    if (!isTimeline_) {
        next.zoom = zoomed(next.zoom, std::min(whole.zoom, 1 / devicePixelRatioF()) / 2, whole.zoom);
    } else if (axis == Qt::Horizontal) {
        next.zoom = zoomed(next.zoom, whole.zoom, whole.zoom);
        next.aspect = down / next.zoom;
    } else {
        next.aspect = zoomed(down, whole.zoom * whole.aspect, whole.zoom * whole.aspect) / next.zoom;
    }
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

void RasterView::pointAt(QPointF widgetPoint) {
    const QPointF scene = transform_.toScene(widgetPoint);
    emit pointed({static_cast<int>(std::floor(scene.x())), static_cast<int>(std::floor(scene.y()))});
}

void RasterView::moveTo(ViewTransform transform, bool fitted) {
    transform_ = isTimeline_ && !follows_ ? keptOnTimeline(transform) : transform;
    fitted_ = fitted;
    fittedPlace_.reset();
    inset_->setView(sceneRect(), visibleRect(), transform_.aspect);
    inset_->move(width() - inset_->width() - margin, margin);
    showInset();
    update();
    emit viewChanged();
}

void RasterView::resizeEvent(QResizeEvent* event) {
    if (follows_) return;
    if (fitted_) return fit();
    if (fittedPlace_) return zoomTo(QRectF(*fittedPlace_));
    const QSize before = event->oldSize().isValid() ? event->oldSize() : size();
    ViewTransform next = transform_;
    next.pin(transform_.toScene(QRectF({}, before).center()), QRectF(rect()).center());
    moveTo(next, false);
}

void RasterView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    paintInBands(painter, [this](QPainter& band) { paintPictures(band); });
    if (onlyBefore_) paintSideTitle(painter, showsOnlyBefore(), width() / 2.0, Qt::AlignHCenter);
    QList<QRectF> taken = map_ ? covered_ : QList<QRectF>();
    if (map_) paintMap(painter, *map_, transform_, rect(), scaleOf(font()), colours(), taken);
    paintShapes(painter);
    paintAllOutlines(painter, taken);
    if (isSwiping()) paintSwipeLine(painter);
    if (!rulers_.isEmpty()) paintRulersAround(painter);
    if (hint_.isEmpty()) return;
    const Tag hint{.parts = {{.kind = TagPart::Kind::Icon, .text = "edit"}, {.text = hint_}}};
    const QSizeF size = hint.size(scaleOf(font()));
    hint.paint(painter, {QPointF((width() - size.width()) / 2, 0.72 * height()), size}, scaleOf(font()));
}

void RasterView::paintPictures(QPainter& painter) const {
    // Each pass over the screen adds to a frame's time, so the backdrop is left out where the picture has its own.
    for (const QRect& around : QRegion(rect()) - coveredBy(showsOnlyBefore() ? before_ : picture_))
        painter.fillRect(around, colours().stage);
    const int split = isSwiping() ? qRound(swipe_ * width()) : 0;
    paintSide(painter, {0, 0, split, height()}, true);
    paintSide(painter, {split, 0, width() - split, height()}, showsOnlyBefore());
}

QRect RasterView::coveredBy(const ScenePicture& picture) const {
    if (picture.image.isNull()) return {};
    const QRectF seen = transform_.toWidget(picture.place) & transform_.toWidget(sceneRect()) & QRectF(rect());
    return seen.isEmpty() ? QRect() : seen.toAlignedRect().adjusted(1, 1, -1, -1);
}

void RasterView::paintPicture(QPainter& painter, const ScenePicture& picture) const {
    static const QBrush noData = noDataBrush();
    if (picture.image.isNull()) return;
    if (const QRect covered = coveredBy(picture); covered.isValid())
        painter.fillRect(covered, map_ ? QBrush(colours().stage) : noData);
    painter.save();
    painter.setClipRect(sceneOnWidget(), Qt::IntersectClip);
    drawInPlace(painter, picture);
    painter.restore();
}

void RasterView::drawInPlace(QPainter& painter, const ScenePicture& picture) const {
    // Rounding must not make a copy into a resampling, which takes three times as long.
    const QRectF place = transform_.toWidget(picture.place);
    const QPointF misfit = place.bottomRight() - QPointF(rect().width(), rect().height());
    const bool fills = place.topLeft().manhattanLength() + misfit.manhattanLength() < 1e-3;
    painter.drawImage(fills ? QRectF(rect()) : place, picture.image);
}

void RasterView::paintSide(QPainter& painter, const QRect& side, bool before) const {
    if (side.isEmpty()) return;
    painter.save();
    painter.setClipRect(side, Qt::IntersectClip);
    paintPicture(painter, before ? before_ : picture_);
    if (!before) paintPicture(painter, partial_);
    const ScenePicture& overlay = before && beforeOverlay_ ? *beforeOverlay_ : overlay_;
    if (!overlay.image.isNull()) drawInPlace(painter, overlay);
    painter.restore();
}

void RasterView::paintSideTitle(QPainter& painter, bool before, double x, Qt::Alignment side) const {
    const QString& title = before ? swipeTitles_.first : swipeTitles_.second;
    if (title.isEmpty() || before_.image.isNull()) return;
    const Tag tag{.parts = {{.kind = TagPart::Kind::Strong, .text = title}}};
    const QSizeF size = tag.size(scaleOf(font()));
    // Below the notices, which on a map lie below its longitudes.
    QPointF top(x, 2 * margin + (map_ ? 48 : 28) * scaleOf(font()));
    if (side != Qt::AlignLeft) top.rx() -= side == Qt::AlignRight ? size.width() : size.width() / 2;
    tag.paint(painter, {top.toPoint(), size}, scaleOf(font()));
}

void RasterView::paintAllOutlines(QPainter& painter, const QList<QRectF>& taken) const {
    const auto paint = [&](const QList<SceneOutline>& outlines, const QRectF& frame) {
        painter.setClipRect(frame);
        paintOutlines(painter, outlines, transform_, frame, scaleOf(font()), colours(), taken);
        painter.setClipping(false);
    };
    const QRectF whole = pictureRect();
    paint(labels_, whole);
    if (!beforeOutlines_ || !isSwiping())
        return paint(beforeOutlines_ && onlyBefore_.value_or(false) ? *beforeOutlines_ : outlines_, whole);
    const double x = std::round(swipe_ * width());
    paint(*beforeOutlines_, {whole.topLeft(), QPointF(x, whole.bottom())});
    paint(outlines_, {QPointF(x, whole.top()), whole.bottomRight()});
}

void RasterView::paintSwipeLine(QPainter& painter) const {
    const int x = qRound(swipe_ * width());
    painter.fillRect(x - 2, 0, 4, height(), Qt::black);
    painter.fillRect(x - 1, 0, 2, height(), Qt::white);
    const double scale = scaleOf(font());
    const QRectF grip(x - 14 * scale, height() / 2.0 - 14 * scale, 28 * scale, 28 * scale);
    fillRounded(painter, grip, grip.width() / 2, Qt::white, Qt::black);
    drawIcon(painter, grip, "code", 18 * scale, Qt::black);

    paintSideTitle(painter, true, x - 8.0, Qt::AlignRight);
    paintSideTitle(painter, false, x + 8.0, Qt::AlignLeft);
}

void RasterView::paintShapes(QPainter& painter) const {
    for (const QPolygonF& shape : shapes_ + QList<QPolygonF>{draft_, highlight_})
        paintShape(painter, shape, transform_, scaleOf(font()));
}

/// They stay in view when the scene's edges leave it.
void RasterView::paintRulersAround(QPainter& painter) const {
    const QRectF frame = transform_.toWidget(sceneRect()) & pictureRect();
    if (frame.isEmpty()) return;
    painter.fillRect(QRectF(0, 0, frame.left(), height()), colours().stage);
    painter.fillRect(QRectF(0, frame.bottom(), width(), height()), colours().stage);
    paintRulers(painter, frame, transform_, rulers_[0], rulers_[1], scaleOf(font()), colours());
}

}  // namespace burstlens
