#pragma once

#include <QObject>
#include <QPolygonF>
#include <functional>

namespace burstlens {

class RasterView;

/// Draws one shape on a view. A rectangle and a line are dragged. A polygon gets a corner for each click, and ends
/// with a double click or Enter. Esc or the right button gives up.
class ShapeTool : public QObject {
public:
    enum class Shape { Rectangle, Polygon, Line };
    /// Gets the pixels of the corners, or of the two ends.
    using Done = std::function<void(const QPolygon&)>;

    explicit ShapeTool(RasterView* view);

    void start(Shape shape, Done done);
    void stop();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QPoint pixelAt(QPointF widgetPoint) const;
    void finish();
    void showDraft(QPoint pointer);

    RasterView* view_;
    Shape shape_ = Shape::Rectangle;
    Done done_;
    QPolygon corners_;
};

}  // namespace burstlens
