#pragma once

#include <QImage>
#include <QWidget>

namespace burstlens {

/// The whole scene in small, with the part in view marked. A click or a drag moves the view.
class OverviewInset : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    void setView(const QRectF& scene, const QRectF& visible, double aspect);
    /// Of the whole scene.
    void setPicture(QImage image);

signals:
    void picked(QPointF scenePoint);

protected:
    void paintEvent(QPaintEvent*) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QRectF scene_;
    QRectF visible_;
    QImage image_;
};

}  // namespace burstlens
