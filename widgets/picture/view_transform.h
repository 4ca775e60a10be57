#pragma once

#include <QPolygonF>
#include <algorithm>

namespace burstlens {

/// Between a widget and a scene, in which x counts samples and y counts lines.
struct ViewTransform {
    QPointF origin;     ///< The scene's point at the widget's top left.
    double zoom = 1;    ///< Widget pixels for one sample.
    double aspect = 1;  ///< How much taller than wide a scene pixel is drawn.

    QPointF toScene(QPointF point) const { return origin + QPointF(point.x() / zoom, point.y() / (zoom * aspect)); }
    QPointF toWidget(QPointF point) const {
        return {(point.x() - origin.x()) * zoom, (point.y() - origin.y()) * zoom * aspect};
    }
    QRectF toScene(const QRectF& rect) const { return {toScene(rect.topLeft()), toScene(rect.bottomRight())}; }
    QRectF toWidget(const QRectF& rect) const { return {toWidget(rect.topLeft()), toWidget(rect.bottomRight())}; }

    QPolygonF toWidget(QPolygonF polygon) const {
        for (QPointF& corner : polygon) corner = toWidget(corner);
        return polygon;
    }

    /// Moves the scene so that its point lies under the widget's.
    void pin(QPointF scenePoint, QPointF widgetPoint) { origin += scenePoint - toScene(widgetPoint); }

    static ViewTransform fitting(const QRectF& scene, const QRectF& widget, double aspect) {
        ViewTransform fit{
            {},
            std::max(1e-9, std::min(widget.width() / scene.width(), widget.height() / (scene.height() * aspect))),
            aspect};
        fit.pin(scene.center(), widget.center());
        return fit;
    }
};

}  // namespace burstlens
