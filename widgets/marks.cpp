#include "widgets/marks.h"

#include <QPainter>
#include <QtMath>

namespace burstlens {
namespace {

constexpr std::size_t mostSmoothMarks = 2500;
/// The share of the image that the circles' ink may cover.
constexpr double mostInk = 0.25;

class Plotter {
public:
    explicit Plotter(QImage& image) : pixels_(reinterpret_cast<QRgb*>(image.bits())), bounds_(image.rect()) {}

    void point(double x, double y, QRgb colour) {
        if (x >= 0 && y >= 0 && x < bounds_.width() && y < bounds_.height())
            pixels_[static_cast<qsizetype>(y) * bounds_.width() + static_cast<int>(x)] = colour;
    }

    void line(QPointF from, QPointF to, QRgb colour) {
        // The part within the image, as shares of the whole.
        double first = 0;
        double last = 1;
        for (const auto& [start, length, side] : {std::tuple(from.x(), to.x() - from.x(), bounds_.width()),
                                                  std::tuple(from.y(), to.y() - from.y(), bounds_.height())}) {
            if (length == 0) continue;
            first = std::max(first, std::min(-start / length, (side - start) / length));
            last = std::min(last, std::max(-start / length, (side - start) / length));
        }
        const QPointF along = to - from;
        const double step = 1 / std::max({std::abs(along.x()), std::abs(along.y()), 1.0});
        for (int i = 0; first + i * step <= last; ++i)
            point(from.x() + (first + i * step) * along.x(), from.y() + (first + i * step) * along.y(), colour);
    }

    void ellipse(QPointF centre, QPointF radii, QRgb colour) {
        // A quarter, by turning a unit vector.
        const int steps = static_cast<int>(std::min(1.6 * std::max(radii.x(), radii.y()), 4000.0)) + 1;
        const double cosine = std::cos(M_PI_2 / steps);
        const double sine = std::sin(M_PI_2 / steps);
        QPointF unit(1, 0);
        for (int i = 0; i <= steps;
             ++i, unit = {unit.x() * cosine - unit.y() * sine, unit.x() * sine + unit.y() * cosine}) {
            for (const double x : {-unit.x(), unit.x()}) {
                for (const double y : {-unit.y(), unit.y()})
                    point(centre.x() + x * radii.x(), centre.y() + y * radii.y(), colour);
            }
        }
    }

private:
    QRgb* pixels_;
    QRect bounds_;
};

QPointF spokeOf(const Marks::Circle& circle, QPointF radii) {
    return {radii.x() * std::cos(qDegreesToRadians(circle.angle)),
            radii.y() * std::sin(qDegreesToRadians(circle.angle))};
}

void plot(const Marks& marks, const ViewTransform& view, QImage& image) {
    Plotter plotter(image);
    for (const Marks::Line& mark : marks.lines)
        plotter.line(view.toWidget(mark.line.p1()), view.toWidget(mark.line.p2()), mark.colour);
    double ink = 1;
    for (const Marks::Circle& circle : marks.circles) ink += 3.7 * circle.radius * view.zoom * (1 + view.aspect);
    const double shrink = std::min(1.0, mostInk * image.width() * image.height() / ink);
    for (const Marks::Circle& circle : marks.circles) {
        const QPointF centre = view.toWidget(circle.centre);
        const QPointF radii = QPointF(1, view.aspect) * (circle.radius * view.zoom);
        // A smaller circle would misstate the scale, and a dot does not.
        if (shrink < 0.4 || radii.manhattanLength() < 3) {
            const int side =
                marks.circles.size() * 16 < static_cast<std::size_t>(image.width()) * image.height() ? 2 : 1;
            for (int at = 0; at < side * side; ++at)
                plotter.point(centre.x() + (at & 1) - 0.5 * (side - 1), centre.y() + (at >> 1) - 0.5 * (side - 1),
                              circle.colour);
            continue;
        }
        plotter.ellipse(centre, radii, circle.colour);
        if (!std::isnan(circle.angle)) plotter.line(centre, centre + spokeOf(circle, radii), circle.colour);
    }
}

void paintSmoothly(const Marks& marks, const ViewTransform& view, QPainter& painter) {
    for (const Marks::Line& mark : marks.lines) {
        painter.setPen(QColor(mark.colour));
        painter.drawLine(view.toWidget(mark.line.p1()), view.toWidget(mark.line.p2()));
    }
    for (const Marks::Circle& circle : marks.circles) {
        const QPointF centre = view.toWidget(circle.centre);
        const QPointF radii(std::max(1.5, circle.radius * view.zoom),
                            std::max(1.5, circle.radius * view.zoom * view.aspect));
        painter.setPen(QColor(circle.colour));
        painter.drawEllipse(centre, radii.x(), radii.y());
        if (!std::isnan(circle.angle)) painter.drawLine(centre, centre + spokeOf(circle, radii));
    }
}

}  // namespace

QImage drawMarks(const Marks& marks, const ViewTransform& transform, QSize size, double pixelRatio) {
    QImage image(size * pixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    const ViewTransform view{transform.origin, transform.zoom * pixelRatio, transform.aspect};
    const bool few = marks.circles.size() + marks.lines.size() <= mostSmoothMarks;
    if (!few) plot(marks, view, image);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    if (few) paintSmoothly(marks, view, painter);
    for (QPolygonF polygon : marks.highlights) {
        for (QPointF& corner : polygon) corner = view.toWidget(corner);
        for (const QPen& pen : {QPen(Qt::black, 4 * pixelRatio), QPen(Qt::white, 2 * pixelRatio)}) {
            painter.setPen(pen);
            painter.drawPolygon(polygon);
        }
    }
    painter.end();
    return image;
}

}  // namespace burstlens
