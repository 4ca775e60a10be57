#pragma once

#include <QMouseEvent>
#include <QWidget>
#include <functional>
#include <optional>

namespace burstlens {

class RasterView;

/// Two upright and two level lines over a view, with the distances between them. The pointer drags a line, or a corner
/// where two cross. With Shift, it draws all four anew.
class Cursors : public QWidget {
    Q_OBJECT

public:
    /// Words a distance between two positions of the scene.
    using Wording = std::function<QString(Qt::Orientation along, double from, double to)>;

    Cursors(RasterView* view, Wording wording);

    /// In the scene. `measured` says along which axes there are cursors. It emits nothing.
    void setPlace(const QRectF& place, Qt::Orientations measured);
    const QRectF& place() const { return place_; }

signals:
    /// While the pointer moves them. `along` says which pairs have moved.
    void dragged(const QRectF& place, Qt::Orientations along);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent*) override;

private:
    /// A drag, by the corner that stays where it is.
    struct Drag {
        QPointF anchor;
        Qt::Orientations along;
    };

    std::optional<Drag> dragFrom(const QMouseEvent& mouse) const;
    void dragTo(QPointF widgetPoint);
    bool takeMouse(const QMouseEvent& mouse);
    /// In the widget. A missing pair lies beyond its edges.
    QRectF box() const;

    RasterView* view_;
    Wording wording_;
    QRectF place_;
    Qt::Orientations measured_;
    std::optional<Drag> drag_;
};

}  // namespace burstlens
