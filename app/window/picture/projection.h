#pragma once

#include <QPolygonF>
#include <QRectF>
#include <QWidget>

#include "app/engine/frame.h"
#include "app/session/workspace.h"

namespace burstlens::window {

/// A widget's pixels, over a part of the scene.
struct Screen {
    Size size;
    Viewport viewport;

    Screen(const QWidget& widget, const QRectF& place);
    Screen(QSizeF pixels, const QRectF& place);
};

/// How a layer's pixels lie in the scene of a view: as they are stored, mirrored, or on a map. In both, a pixel's
/// centre is at 0.5.
class Projection {
public:
    Projection() = default;
    /// A layer that does not lie on the ground stays as it is stored.
    Projection(session::Orientation wanted, const Layer& layer, const std::optional<MapSheet>& sheet);
    Projection(session::Orientation wanted, const Grid& grid, Size size, const std::optional<MapSheet>& sheet);

    /// Null unless the scene is a map.
    const MapSheet* sheet() const { return sheet_ ? &*sheet_ : nullptr; }
    QSize sceneSize() const;
    QSize layerSize() const { return {size_.samples, size_.lines}; }
    bool flipsDown() const { return flipsDown_; }
    bool flipsAcross() const { return flipsAcross_; }
    bool isAsStored() const { return !sheet_ && !flipsDown_ && !flipsAcross_; }
    /// Whether a view can stay where it is.
    bool hasSceneOf(const Projection& other) const;
    /// The ground size of the scene's pixels, if it is known.
    std::optional<PixelSpacing> spacing() const { return sheet_ ? sheet_->grid.spacing : grid_.spacing; }

    // Each gives none for a point that the other side has no place for. One that it gives may lie outside.

    std::optional<QPointF> toScene(QPointF inLayer) const;
    std::optional<QPointF> toLayer(QPointF inScene) const;
    std::optional<QPointF> toScene(GeoPoint place) const;
    std::optional<GeoPoint> toGround(QPointF inScene) const;
    /// A point, a line, or a polygon, whose edges get points along them on a map.
    QPolygonF toScene(const QPolygonF& inLayer) const;
    QPolygonF toLayer(const QPolygonF& inScene) const;

    /// `renderFrame` and `valuesInView` for a screen over the scene.
    void render(const Layer& layer, const Screen& screen, Context& context,
                const std::function<void(const Frame&)>& show) const;
    std::vector<float> valuesInView(const Layer& layer, const Screen& screen, Context& context) const;

private:
    QPointF mirrored(QPointF point) const;
    Viewport mirrored(Viewport viewport, Size screen) const;
    Frame mirrored(const Frame& frame) const;

    Grid grid_;
    Size size_{1, 1};
    std::optional<MapSheet> sheet_;
    bool flipsDown_ = false;
    bool flipsAcross_ = false;
};

/// Where a place lies on a map. None if the map's projection does not reach it.
std::optional<QPointF> pointOn(const Grid& grid, GeoPoint place);

}  // namespace burstlens::window
