#include "widgets/rulers.h"

#include <QPainter>
#include <cmath>

namespace burstlens {

QList<double> ticksBetween(double low, double high, int count) {
    const double rough = (high - low) / std::max(1, count);
    const double decade = std::pow(10, std::floor(std::log10(rough)));
    const double step = decade * (rough <= decade ? 1 : rough <= 2 * decade ? 2 : rough <= 5 * decade ? 5 : 10);
    const double first = std::ceil(low / step - 1e-6);
    QList<double> ticks;
    for (int tick = 0; tick <= count + 1 && (first + tick) * step <= high + 1e-6 * step; ++tick)
        ticks << (first + tick) * step + 0.0;
    return ticks;
}

QMarginsF rulerMargins(const QWidget& widget) {
    const QFontMetrics font = widget.fontMetrics();
    return {font.horizontalAdvance("-0.000") + font.height() + 10.0, 0, 0, 2.0 * font.height() + 6};
}

void paintRulers(QPainter& painter, const QWidget& widget, const ViewTransform& view, const QRectF& scene,
                 const Ruler& down, const Ruler& across) {
    const QMarginsF room = rulerMargins(widget);
    const QRectF frame = view.toWidget(scene) & (QRectF(widget.rect()) - room);
    if (frame.isEmpty()) return;
    const QRectF seen = view.toScene(frame);
    const double text = painter.fontMetrics().height();
    painter.fillRect(QRectF(0, 0, frame.left(), widget.height()), widget.palette().dark());
    painter.fillRect(QRectF(0, frame.bottom(), widget.width(), widget.height()), widget.palette().dark());
    painter.setPen(widget.palette().dark().color().lightness() < 128 ? Qt::white : Qt::black);
    for (const double value :
         ticksBetween(across.origin + seen.left() * across.step, across.origin + seen.right() * across.step,
                      static_cast<int>(frame.width() / (5 * text)))) {
        const double x = view.toWidget(QPointF((value - across.origin) / across.step, 0)).x();
        painter.drawLine(QPointF(x, frame.bottom()), QPointF(x, frame.bottom() + 4));
        painter.drawText(QRectF(x - 50, frame.bottom() + 4, 100, text), Qt::AlignCenter,
                         QString::number(value, 'g', 7));
    }
    for (const double value :
         ticksBetween(down.origin + seen.top() * down.step, down.origin + seen.bottom() * down.step,
                      static_cast<int>(frame.height() / (3 * text)))) {
        const double y = view.toWidget(QPointF(0, (value - down.origin) / down.step)).y();
        painter.drawLine(QPointF(frame.left() - 4, y), QPointF(frame.left(), y));
        painter.drawText(QRectF(frame.left() - 106, y - text, 100, 2 * text), Qt::AlignRight | Qt::AlignVCenter,
                         QString::number(value, 'g', 7));
    }
    painter.drawText(QRectF(frame.left(), frame.bottom() + 4 + text, frame.width(), text), Qt::AlignCenter,
                     across.title);
    painter.save();
    painter.translate(frame.left() - room.left(), frame.bottom());
    painter.rotate(-90);
    painter.drawText(QRectF(0, 0, frame.height(), text), Qt::AlignCenter, down.title);
    painter.restore();
}

}  // namespace burstlens
