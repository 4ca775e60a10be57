#pragma once

#include <QImage>
#include <QWidget>

#include "widgets/view_transform.h"

namespace burstlens {

class OverviewInset;

/// A picture of part of a scene. Transparent pixels are no-data.
struct ScenePicture {
    QImage image;
    QRectF place;  ///< In the scene.
};

struct SceneOutline {
    QRectF place;
    QString label;
};

/// Shows the pictures that it is given, and says which part of the scene it wants. It computes nothing: while the
/// user pans or zooms, the last picture moves along until the next one comes.
class RasterView : public QWidget {
    Q_OBJECT

public:
    explicit RasterView(QWidget* parent = nullptr);

    /// Drops the pictures. The view stays where it is if the size is the same.
    void setScene(QSize size);
    void setAspect(double aspect);
    void setPicture(ScenePicture picture);
    /// Goes over the picture, until the next whole one.
    void setPartialPicture(ScenePicture picture);
    void setOutlines(QList<SceneOutline> outlines);
    void setBadges(QStringList badges);

    const ScenePicture& picture() const { return picture_; }
    const QStringList& badges() const { return badges_; }
    const ViewTransform& transform() const { return transform_; }
    QRectF sceneRect() const { return {QPointF(), scene_}; }
    QRectF visibleRect() const { return transform_.toScene(QRectF(rect())); }
    OverviewInset& inset() const { return *inset_; }

    void fit();
    void zoomTo(const QRectF& place);
    /// One screen pixel for each scene pixel, along the axis on which those are smaller.
    void zoomToPixels();
    void zoomBy(double factor, QPointF widgetPoint);
    void panBy(QPointF widgetDistance);
    void centreOn(QPointF scenePoint);

signals:
    void viewChanged();
    /// The scene's pixel under the pointer, or at the centre after a key. It may lie outside the scene.
    void pointed(QPoint pixel);

protected:
    void paintEvent(QPaintEvent*) override;
    void resizeEvent(QResizeEvent*) override;

private:
    void moveTo(ViewTransform transform, bool fitted);
    ViewTransform fitted() const;
    void paintOverlays(QPainter& painter) const;

    QSizeF scene_{1, 1};
    ViewTransform transform_;
    bool fitted_ = true;
    ScenePicture picture_;
    ScenePicture partial_;
    QList<SceneOutline> outlines_;
    QStringList badges_;
    OverviewInset* inset_;
};

}  // namespace burstlens
