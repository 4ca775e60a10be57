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

/// Lays one premultiplied colour over another.
QRgb blendOver(QRgb above, QRgb below) {
    const QRgb share = 256 - qAlpha(above);
    return above + (((below & 0xFF00FFU) * share >> 8 & 0xFF00FFU) | ((below >> 8 & 0xFF00FFU) * share & 0xFF00FF00U));
}

/// QPainter takes several times as long over so many small images.
void stampDots(const std::vector<Marks::Dot>& dots, const ViewTransform& view, double radius, MarkBand& band) {
    std::map<QRgb, QImage> sprites;
    const int reach = qCeil(radius + 1);
    auto* pixels = reinterpret_cast<QRgb*>(band.image.bits());
    const qsizetype width = band.image.width();
    for (const Marks::Dot& dot : dots) {
        const QPointF centre = view.toWidget(dot.centre);
        if (!band.touches(centre.y() - reach - 1, centre.y() + reach + 1) || std::abs(centre.x()) > 1e6) continue;
        QImage& sprite = sprites[dot.colour];
        if (sprite.isNull()) sprite = dotSprite(dot.colour, radius);
        const QPoint corner = centre.toPoint() - QPoint(reach, reach + band.top);
        const QRect part = sprite.rect().translated(corner) & band.image.rect();
        for (int y = part.top(); y <= part.bottom(); ++y) {
            const auto* from = reinterpret_cast<const QRgb*>(sprite.constScanLine(y - corner.y()));
            for (int x = part.left(); x <= part.right(); ++x)
                pixels[y * width + x] = blendOver(from[x - corner.x()], pixels[y * width + x]);
        }
    }
}

void plotDots(const std::vector<Marks::Dot>& dots, const ViewTransform& view, MarkBand& band) {
    auto* pixels = reinterpret_cast<QRgb*>(band.image.bits());
    const int width = band.image.width();
    for (const Marks::Dot& dot : dots) {
        const QPointF at = view.toWidget(dot.centre);
        if (band.touches(at.y(), at.y()) && at.x() >= 0 && at.x() < width)
            pixels[(static_cast<qsizetype>(at.y()) - band.top) * width + static_cast<int>(at.x())] = dot.colour;
    }
}

void paintLinesAndCircles(const Marks& marks, const ViewTransform& view, double pixelRatio, const MarkBand& band,
                          QPainter& painter) {
    const auto pens = [pixelRatio](QRgb colour) {
        return std::array{QPen(QColor(0, 0, 0, 110), 3.2 * pixelRatio), QPen(QColor(colour), 1.8 * pixelRatio)};
    };
    for (const Marks::Line& mark : marks.lines) {
        const QLineF line(view.toWidget(mark.line.p1()), view.toWidget(mark.line.p2()));
        const double reach = 3 * pixelRatio;
        if (!band.touches(std::min(line.y1(), line.y2()) - reach, std::max(line.y1(), line.y2()) + reach)) continue;
        for (const QPen& pen : pens(mark.colour)) {
            painter.setPen(pen);
            painter.drawLine(line);
        }
    }
    for (const Marks::Circle& circle : marks.circles) {
        const QPointF centre = view.toWidget(circle.centre);
        const QPointF radii = QPointF(1, view.aspect) * (circle.radius * view.zoom);
        const double reach = radii.y() + 3 * pixelRatio;
        if (!band.touches(centre.y() - reach, centre.y() + reach)) continue;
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

void drawMarks(const Marks& marks, const ViewTransform& transform, double pixelRatio, MarkBand& band) {
    const ViewTransform view{transform.origin, transform.zoom * pixelRatio, transform.aspect};
    const double roomForEach =
        mostInk * band.image.width() * band.wholeHeight / static_cast<double>(1 + marks.dots.size());
    const double dotRadius = std::min(3 * pixelRatio, std::sqrt(roomForEach / std::numbers::pi));
    band.image.fill(Qt::transparent);
    if (dotRadius >= 0.7) {
        stampDots(marks.dots, view, std::max(dotRadius, 1.3), band);
    } else {
        plotDots(marks.dots, view, band);
    }
    QPainter painter(&band.image);
    painter.translate(0, -band.top);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const QPen& pen : {QPen(casing, 3 * pixelRatio), QPen(QColor(255, 214, 64), 1.5 * pixelRatio)}) {
        painter.setPen(pen);
        for (const QPolygonF& path : marks.paths) painter.drawPolyline(view.toWidget(path));
    }
    paintLinesAndCircles(marks, view, pixelRatio, band, painter);
    for (const QPolygonF& polygon : marks.highlights) paintShape(painter, polygon, view, pixelRatio);
}

QImage drawMarks(const Marks& marks, const ViewTransform& transform, QSize size, double pixelRatio) {
    MarkBand whole{.image = QImage(size * pixelRatio, QImage::Format_ARGB32_Premultiplied)};
    whole.wholeHeight = whole.image.height();
    drawMarks(marks, transform, pixelRatio, whole);
    return whole.image;
}

}  // namespace burstlens
