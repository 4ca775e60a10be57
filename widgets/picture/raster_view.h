#pragma once

#include <QImage>
#include <QPaintEvent>
#include <QPainter>
#include <QPolygonF>
#include <QResizeEvent>
#include <QWidget>
#include <optional>

#include "widgets/picture/map_drawing.h"
#include "widgets/picture/outlines.h"
#include "widgets/picture/rulers.h"
#include "widgets/picture/view_transform.h"

namespace burstlens {

class OverviewInset;

/// A picture of part of a scene. Transparent pixels are no-data.
struct ScenePicture {
    QImage image;
    QRectF place;  ///< In the scene.
};

/// Shows the pictures that it is given, and says which part of the scene it wants. It computes nothing: while the
/// user pans or zooms, the last picture moves along until the next one comes.
class RasterView : public QWidget {
    Q_OBJECT

public:
    explicit RasterView(QWidget* parent = nullptr);

    /// Drops the pictures. The view stays where it is if the size is the same. With `keepsZoom` it does so
    /// for another size too, on the same share of the scene.
    void setScene(QSize size, bool keepsZoom = false);
    void setAspect(double aspect);
    /// A timeline always fills the view, and each of its axes zooms alone.
    void setTimeline(bool isTimeline);
    bool isTimeline() const { return isTimeline_; }
    void setPicture(ScenePicture picture);
    /// Goes over the picture, until the next whole one.
    void setPartialPicture(ScenePicture picture);
    /// With `before`, each side of the swipe line has its own.
    void setOutlines(QList<SceneOutline> outlines, std::optional<QList<SceneOutline>> before = {});
    const QList<SceneOutline>& outlines() const { return outlines_; }
    /// Parts of the picture itself, with their names inside.
    void setLabels(QList<SceneOutline> labels);
    /// None unless the scene is a map.
    void setMap(std::optional<MapDrawing> map);
    const std::optional<MapDrawing>& map() const { return map_; }
    /// The parts of the widget that others lie on, and that names keep out of.
    void setCovered(QList<QRectF> covered);
    /// Down and across, or none.
    void setRulers(QList<Ruler> rulers);
    /// Marks a point or a line for a moment, such as the place of the pointer in a plot. Empty for none.
    void setHighlight(QPolygonF highlight);
    /// Shown left of a swipe line. Without an image, there is no line.
    void setBefore(ScenePicture picture, const QString& leftTitle, const QString& rightTitle);
    /// Goes over everything, and may be transparent. With `before`, each side of the swipe line has its own.
    void setOverlay(ScenePicture overlay, std::optional<ScenePicture> before = {});
    /// In place of a swipe line, all of the view shows the picture before, or all the one after.
    void showOnlyBefore(std::optional<bool> before);
    /// Polygons, and lines of two points.
    void setShapes(QList<QPolygonF> shapes);
    /// The shape that is being drawn, and how to go on.
    void setDraft(QPolygonF draft, const QString& hint);
    /// One that is not wanted stays hidden however far the view is zoomed in.
    void setInsetWanted(bool isWanted);
    /// As a share of the width.
    void setSwipe(double share);

    const ScenePicture& picture() const { return picture_; }
    const ScenePicture& overlay() const { return overlay_; }
    bool isSwiping() const { return !before_.image.isNull() && !onlyBefore_; }
    double swipe() const { return swipe_; }
    QString hint() const { return hint_; }
    const QPolygonF& highlight() const { return highlight_; }
    /// What the rulers leave of the widget.
    QRectF pictureRect() const;
    const ViewTransform& transform() const { return transform_; }
    QRectF sceneRect() const { return {QPointF(), scene_}; }
    QRectF visibleRect() const { return transform_.toScene(QRectF(rect())); }
    OverviewInset& inset() const { return *inset_; }

    bool isFitted() const { return fitted_; }
    /// The scene or the place that is kept in view. None once the view has been moved.
    std::optional<QRectF> keptPlace() const { return fitted_ ? sceneRect() : fittedPlace_; }

    /// Takes the other's scene and place, and leaves the inset to it.
    void follow(const RasterView& leader);
    void takePlaceOf(const RasterView& other) { moveTo(other.transform_, other.fitted_); }
    void fit();
    /// The place stays in view when the widget changes its size, until the view is moved.
    void zoomTo(const QRectF& place);
    /// Screen pixels for each scene pixel, along the axis on which those are smaller. A timeline's is 1 when it fits.
    double magnification() const;
    void magnifyTo(double wanted);
    /// One screen pixel for each scene pixel, along the axis on which those are smaller.
    void zoomToPixels();
    /// A timeline zooms along `axis` alone.
    void zoomBy(double factor, QPointF widgetPoint, Qt::Orientation axis = Qt::Horizontal);
    void panBy(QPointF widgetDistance);
    void centreOn(QPointF scenePoint);
    /// Emits `pointed` for the scene's pixel there.
    void pointAt(QPointF widgetPoint);

signals:
    void viewChanged();
    /// The scene's pixel under the pointer, or at the centre after a key. It may lie outside the scene, and does once
    /// the pointer has left.
    void pointed(QPoint pixel);
    /// A click that was no drag, or Enter at the centre.
    void clicked(QPointF scenePoint);

protected:
    void paintEvent(QPaintEvent*) override;
    void resizeEvent(QResizeEvent*) override;

private:
    void moveTo(ViewTransform transform, bool fitted);
    ViewTransform fitting(const QRectF& place) const;
    ViewTransform fitted() const { return fitting(sceneRect()); }
    ViewTransform keptOnTimeline(ViewTransform transform) const;
    void showInset();
    /// The pixels of the widget that the scene touches.
    QRect sceneOnWidget() const;
    /// The pixels of the widget that lie wholly within both the picture and the scene.
    QRect coveredBy(const ScenePicture& picture) const;
    void paintPicture(QPainter& painter, const ScenePicture& picture) const;
    void drawInPlace(QPainter& painter, const ScenePicture& picture) const;
    bool showsOnlyBefore() const { return !before_.image.isNull() && onlyBefore_.value_or(false); }
    /// The backdrop, the pictures and their overlays. Several threads run it at once.
    void paintPictures(QPainter& painter) const;
    void paintSide(QPainter& painter, const QRect& side, bool before) const;
    void paintSwipeLine(QPainter& painter) const;
    void paintShapes(QPainter& painter) const;
    void paintAllOutlines(QPainter& painter, const QList<QRectF>& taken) const;
    void paintSideTitle(QPainter& painter, bool before, double x, Qt::Alignment side) const;
    void paintRulersAround(QPainter& painter) const;

    QSizeF scene_{1, 1};
    ViewTransform transform_;
    bool fitted_ = true;
    std::optional<QRectF> fittedPlace_;
    ScenePicture picture_;
    ScenePicture partial_;
    ScenePicture before_;
    ScenePicture overlay_;
    std::optional<ScenePicture> beforeOverlay_;
    std::optional<bool> onlyBefore_;
    bool follows_ = false;
    bool isTimeline_ = false;
    bool wantsInset_ = true;
    std::pair<QString, QString> swipeTitles_;
    double swipe_ = 0.5;
    QList<QPolygonF> shapes_;
    QPolygonF draft_;
    QString hint_;
    QList<Ruler> rulers_;
    std::optional<MapDrawing> map_;
    QList<QRectF> covered_;
    QList<SceneOutline> labels_;
    QList<SceneOutline> outlines_;
    std::optional<QList<SceneOutline>> beforeOutlines_;
    QPolygonF highlight_;
    OverviewInset* inset_;
};

}  // namespace burstlens
