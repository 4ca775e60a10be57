#include "widgets/picture/marks.h"

#include <QColor>
#include <QPainter>
#include <QPen>
#include <QtMath>
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>

#include "widgets/picture/outlines.h"

namespace burstlens {
namespace {

constexpr QColor casing(0, 0, 0, 150);
/// The share of the image that the dots may cover.
constexpr double mostInk = 0.035;

QImage dotSprite(QRgb colour, double radius) {
    const int side = 2 * qCeil(radius + 1);
    QImage sprite(side, side, QImage::Format_ARGB32_Premultiplied);
    sprite.fill(Qt::transparent);
    QPainter painter(&sprite);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(casing, radius / 2.5));
    painter.setBrush(QColor(colour));
    painter.drawEllipse(QPointF(side, side) / 2, radius, radius);
    return sprite;
}

void stampDots(const std::vector<Marks::Dot>& dots, const ViewTransform& view, double radius, QImage& image) {
    QPainter painter(&image);
    std::map<QRgb, QImage> sprites;
    for (const Marks::Dot& dot : dots) {
        QImage& sprite = sprites[dot.colour];
        if (sprite.isNull()) sprite = dotSprite(dot.colour, radius);
        painter.drawImage(view.toWidget(dot.centre).toPoint() - QPoint(sprite.width(), sprite.height()) / 2, sprite);
    }
}

void plotDots(const std::vector<Marks::Dot>& dots, const ViewTransform& view, QImage& image) {
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    const QRectF bounds(0, 0, image.width() - 0.01, image.height() - 0.01);
    for (const Marks::Dot& dot : dots) {
        const QPointF at = view.toWidget(dot.centre);
        if (bounds.contains(at))
            pixels[static_cast<qsizetype>(at.y()) * image.width() + static_cast<int>(at.x())] = dot.colour;
    }
}

void paintLinesAndCircles(const Marks& marks, const ViewTransform& view, double pixelRatio, QPainter& painter) {
    const auto pens = [pixelRatio](QRgb colour) {
        return std::array{QPen(QColor(0, 0, 0, 110), 3.2 * pixelRatio), QPen(QColor(colour), 1.8 * pixelRatio)};
    };
    for (const Marks::Line& mark : marks.lines) {
        for (const QPen& pen : pens(mark.colour)) {
            painter.setPen(pen);
            painter.drawLine(view.toWidget(mark.line.p1()), view.toWidget(mark.line.p2()));
        }
    }
    for (const Marks::Circle& circle : marks.circles) {
        const QPointF centre = view.toWidget(circle.centre);
        const QPointF radii = QPointF(1, view.aspect) * (circle.radius * view.zoom);
        const QPointF spoke(radii.x() * std::cos(qDegreesToRadians(circle.angle)),
                            radii.y() * std::sin(qDegreesToRadians(circle.angle)));
        for (const QPen& pen : pens(circle.colour)) {
            painter.setPen(pen);
            painter.drawEllipse(centre, radii.x(), radii.y());
            if (!std::isnan(circle.angle)) painter.drawLine(centre + 0.7 * spoke, centre + spoke);
        }
    }
}

}  // namespace

QImage drawMarks(const Marks& marks, const ViewTransform& transform, QSize size, double pixelRatio) {
    QImage image(size * pixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    const ViewTransform view{transform.origin, transform.zoom * pixelRatio, transform.aspect};
    const double roomForEach = mostInk * image.width() * image.height() / static_cast<double>(1 + marks.dots.size());
    const double radius = std::min(3 * pixelRatio, std::sqrt(roomForEach / std::numbers::pi));
    if (radius >= 0.7) {
        stampDots(marks.dots, view, std::max(radius, 1.3), image);
    } else {
        plotDots(marks.dots, view, image);
    }

    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const QPen& pen : {QPen(casing, 3 * pixelRatio), QPen(QColor(255, 214, 64), 1.5 * pixelRatio)}) {
        painter.setPen(pen);
        for (const QPolygonF& path : marks.paths) painter.drawPolyline(view.toWidget(path));
    }
    paintLinesAndCircles(marks, view, pixelRatio, painter);
    for (const QPolygonF& polygon : marks.highlights) paintShape(painter, polygon, view, pixelRatio);
    painter.end();
    return image;
}

}  // namespace burstlens
