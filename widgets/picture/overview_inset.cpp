#include "widgets/picture/overview_inset.h"

#include <QMouseEvent>
#include <QPaintEvent>
#include <QPainter>
#include <QPen>
#include <QTransform>

#include "widgets/look/theme.h"

namespace burstlens {

void OverviewInset::setView(const QRectF& scene, const QRectF& visible, double aspect) {
    constexpr double longestSide = 150;
    scene_ = scene;
    visible_ = visible;
    resize(QSizeF(scene.width(), scene.height() * aspect)
               .scaled(longestSide, longestSide, Qt::KeepAspectRatio)
               .toSize()
               .expandedTo({16, 16}));
    update();
}

void OverviewInset::setPicture(QImage image) {
    image_ = std::move(image);
    update();
}

void OverviewInset::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().window());
    painter.drawImage(rect(), image_);
    const QRectF frame = QRectF(rect()).adjusted(0, 0, -1, -1);
    const QRectF mark =
        QTransform::fromScale(frame.width() / scene_.width(), frame.height() / scene_.height()).mapRect(visible_);
    painter.setPen(colours().mute);
    painter.drawRect(frame);
    for (const QPen& pen : {QPen(Qt::black, 3), QPen(Qt::white, 1)}) {
        painter.setPen(pen);
        painter.drawRect(mark.adjusted(-1, -1, 1, 1) & frame);
    }
}

void OverviewInset::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton) return;
    emit picked({event->position().x() / width() * scene_.width(), event->position().y() / height() * scene_.height()});
}

}  // namespace burstlens
