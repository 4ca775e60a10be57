#pragma once

#include <QEvent>
#include <QObject>
#include <QPolygon>
#include <functional>
#include <optional>

#include "gpu/image/image.h"

namespace burstlens {

class RasterView;

/// Draws one shape on a view. A rectangle and a line are dragged. A polygon gets a corner for each click, and ends
/// with a double click or Enter. Esc or the right button gives up.
class ShapeTool : public QObject {
    Q_OBJECT

public:
    enum class Shape {
        Rectangle,
        Polygon,
        Line,
        Point,
        Choice,  ///< A rectangle, or by a click one point.
    };
    /// Gets the pixels of the corners, or of the two ends.
    using Done = std::function<void(const QPolygon&)>;

    explicit ShapeTool(RasterView* view);

    void start(Shape shape, Done done);
    void stop();
    /// None while nothing is being drawn.
    std::optional<Shape> shape() const { return done_ ? std::optional(shape_) : std::nullopt; }

signals:
    void shapeChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QPoint pixelAt(QPointF widgetPoint) const;
    void finish();
    QString hint() const;
    void showDraft(QPoint pointer);

    RasterView* view_;
    Shape shape_ = Shape::Rectangle;
    Done done_;
    QPolygon corners_;
};

}  // namespace burstlens
