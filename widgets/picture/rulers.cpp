#include "widgets/picture/rulers.h"

#include <QFont>
#include <QList>
#include <algorithm>
#include <cmath>

#include "widgets/look/numbers.h"
#include "widgets/look/painting.h"

namespace burstlens {

namespace {

QList<double> ticksAlong(const Ruler& ruler, double from, double to, double count) {
    const auto [low, high] = std::minmax({ruler.origin + from * ruler.step, ruler.origin + to * ruler.step});
    QList<double> ticks = ticksBetween(low, high, std::clamp(static_cast<int>(count), 2, 10));
    if (ruler.count)
        ticks.removeIf([&ruler](double tick) {
            return tick < 0 || tick > *ruler.count || std::abs(tick - std::round(tick)) > 1e-6;
        });
    return ticks;
}

}  // namespace

QMarginsF rulerMargins(double scale) { return QMarginsF(86, 0, 0, 42) * scale; }

void paintRulers(QPainter& painter, const QRectF& frame, const ViewTransform& view, const Ruler& down,
                 const Ruler& across, double scale, const Colours& inks) {
    const QRectF seen = view.toScene(frame);
    const double text = 16 * scale;
    const QFont tickFont = textFont(11 * scale);

    const QList<double> acrossTicks = ticksAlong(across, seen.left(), seen.right(), frame.width() / (5 * text));
    for (const double value : acrossTicks) {
        const double x = view.toWidget(QPointF((value - across.origin) / across.step, 0)).x();
        painter.fillRect(QRectF(x - scale / 2, frame.bottom(), scale, 4 * scale), inks.edge);
        const QString label = tickText(value, acrossTicks.value(1, value + 1) - acrossTicks[0]);
        const double width = widthOf(label, tickFont);
        drawLine(painter,
                 {std::max(frame.left() - 2 * scale, std::min(x - width / 2, frame.right() - width)),
                  frame.bottom() + 5 * scale, width, text},
                 label, tickFont, inks.dim);
    }
    const QList<double> downTicks = ticksAlong(down, seen.top(), seen.bottom(), frame.height() / (3 * text));
    for (const double value : downTicks) {
        const double y = view.toWidget(QPointF(0, (value - down.origin) / down.step)).y();
        painter.fillRect(QRectF(frame.left() - 4 * scale, y - scale / 2, 4 * scale, scale), inks.edge);
        drawLine(painter,
                 {frame.left() - 107 * scale, std::max(y - text / 2, frame.top() - 2 * scale), 100 * scale, text},
                 tickText(value, downTicks.value(1, value + 1) - downTicks[0]), tickFont, inks.dim, Qt::AlignRight);
    }

    drawLine(painter, {frame.left(), frame.bottom() + 6 * scale + text, frame.width(), text}, across.title,
             textFont(12 * scale), inks.text, Qt::AlignHCenter);
    painter.save();
    painter.translate(frame.left() - rulerMargins(scale).left() + 4 * scale, frame.bottom());
    painter.rotate(-90);
    drawLine(painter, {0, 0, frame.height(), text}, down.title, textFont(12 * scale), inks.text, Qt::AlignHCenter);
    painter.restore();
}

}  // namespace burstlens
