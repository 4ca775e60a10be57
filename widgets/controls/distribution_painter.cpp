#include "widgets/controls/distribution_painter.h"

#include <QColor>
#include <QList>
#include <QPen>
#include <QPolygonF>
#include <QString>
#include <QtMath>
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "widgets/look/numbers.h"
#include "widgets/look/painting.h"
#include "widgets/look/theme.h"

namespace burstlens {
namespace {

constexpr double barPitch = 5;
constexpr double captionHeight = 14;

/// The mean height under each bar. A bar between two points takes the nearer one's.
std::vector<double> barHeights(const Distribution& distribution, const TrackAxis& axis) {
    const auto count = static_cast<std::size_t>(axis.room.width() / barPitch);
    std::vector<double> places;
    for (const double x : distribution.x)
        places.push_back((axis.pixelOf(x) - axis.room.left()) / axis.room.width() * static_cast<double>(count));
    std::vector<double> heights(count);
    for (std::size_t bar = 0; bar < count; ++bar) {
        const auto first = std::ranges::lower_bound(places, static_cast<double>(bar)) - places.begin();
        const auto end = std::ranges::lower_bound(places, static_cast<double>(bar + 1)) - places.begin();
        const auto from = distribution.heights.begin();
        if (end > first) {
            heights[bar] = std::accumulate(from + first, from + end, 0.0) / static_cast<double>(end - first);
        } else if (first > 0 && first < std::ssize(places)) {
            heights[bar] =
                from[std::midpoint(places[first - 1], places[first]) > static_cast<double>(bar) + 0.5 ? first - 1
                                                                                                      : first];
        }
    }
    return heights;
}

void paintBars(QPainter& painter, const Distribution& distribution, const TrackAxis& axis, const QRectF& box) {
    const std::vector<double> heights = barHeights(distribution, axis);
    const double peak = heights.empty() ? 0 : std::ranges::max(heights);
    for (std::size_t bar = 0; bar < heights.size() && peak > 0; ++bar) {
        const double pitch = box.width() / static_cast<double>(heights.size());
        const double left = std::round(box.left() + pitch * static_cast<double>(bar));
        const double height = std::ceil(box.height() * heights[bar] / peak);
        // A bar that the line of a limit runs through holds no sure fault.
        const double judged =
            distribution.cutsFaults ? (distribution.keepsAbove ? left + pitch : left - 1) : left + pitch / 2;
        const bool isKept = (judged >= axis.knob) == distribution.keepsAbove;
        const std::array inks = distribution.cutsFaults ? std::array{colours().fail, colours().edge}
                                                        : std::array{colours().mute, colours().accent};
        painter.fillRect(QRectF(left, box.bottom() - height, barPitch - 1, height), inks.at(isKept ? 1 : 0));
    }
    painter.fillRect(QRectF(box.left(), box.bottom(), box.width(), 1), colours().edge);
}

void paintSweep(QPainter& painter, const Distribution::Sweep& sweep, const TrackAxis& axis, const QRectF& box) {
    const auto at = [&](double x, double y) {
        return QPointF(axis.pixelOf(x), box.bottom() - box.height() * (y - sweep.low) / (sweep.high - sweep.low));
    };
    QPolygonF band;
    for (std::size_t index = 0; index < sweep.bandX.size() && !std::isnan(sweep.bandLow[index]); ++index) {
        band.prepend(at(sweep.bandX[index], sweep.bandLow[index]));
        band.append(at(sweep.bandX[index], sweep.bandHigh[index]));
    }
    QPolygonF curve;
    // A point for about each pixel.
    const std::size_t stride = std::max<std::size_t>(1, sweep.x.size() / 200);
    for (std::size_t index = 0; index < sweep.x.size() && !std::isnan(sweep.y[index]); index += stride)
        curve << at(sweep.x[index], sweep.y[index]);

    painter.save();
    painter.setClipRect(box);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().selected);
    painter.drawPolygon(band);
    painter.setPen(QPen(colours().accent, 1.5));
    painter.drawPolyline(curve);
    painter.restore();

    const QList<double> ticks =
        ticksBetween(std::lerp(sweep.low, sweep.high, 0.1), std::lerp(sweep.low, sweep.high, 0.9), 4);
    if (ticks.size() < 2) return;
    for (const double tick : {ticks.front(), ticks.back()}) {
        const double y = std::round(at(0, tick).y());
        painter.fillRect(QRectF(0, y - 6, widthOf(tickText(tick, ticks[1] - ticks[0]), textFont(11)) + 3, 12),
                         colours().panel);
        const double used = drawLine(painter, {0, y - 7, box.width(), 14}, tickText(tick, ticks[1] - ticks[0]),
                                     textFont(11), colours().dim);
        painter.fillRect(QRectF(used + 6, y, box.right() - used - 6, 1), colours().line);
    }
}

void paintTicks(QPainter& painter, const TrackAxis& axis, double top) {
    QList<double> ticks = ticksBetween(axis.scale.first(), axis.scale.last(), 5);
    if (axis.scale.logarithmic) {
        const double least = std::max(axis.scale.first(), std::pow(10.0, 1 - axis.scale.decimals));
        ticks.clear();
        for (int power = qCeil(std::log10(least) - 1e-6); power <= std::log10(axis.scale.last()) + 1e-6; ++power)
            ticks << std::pow(10.0, power);
    }
    double freeFrom = 0;
    for (const double tick : ticks) {
        const QString text = tickText(tick, axis.scale.logarithmic ? tick : ticks.value(1, 1) - ticks[0]);
        const double width = widthOf(text, textFont(11));
        const double left =
            std::clamp(axis.pixelOf(tick) - width / 2, 0.0, axis.room.right() + axis.room.left() - width);
        if (left >= freeFrom)
            freeFrom =
                left + 8 + drawLine(painter, {left, top, width, captionHeight}, text, textFont(11), colours().dim);
    }
}

/// Writes a caption beside a line, on the first side that is free, and notes its place.
void placeCaption(QPainter& painter, const QString& text, QPointF beside, const QColor& ink, const QRectF& room,
                  QList<QRectF>& taken) {
    const double width = widthOf(text, textFont(11));
    for (const double down : {0.0, captionHeight}) {
        for (const double left : {beside.x() + 6, beside.x() - 6 - width}) {
            const QRectF box(left, beside.y() + down, width, captionHeight);
            const auto meets = [&](const QRectF& other) { return other.intersects(box.adjusted(-3, 0, 3, 0)); };
            if (box.left() < 0 || box.right() > room.right() + room.left() || std::ranges::any_of(taken, meets))
                continue;
            drawLine(painter, box, text, textFont(11), ink);
            taken << box;
            return;
        }
    }
}

}  // namespace

double paintDistribution(QPainter& painter, const Distribution& distribution, const TrackAxis& axis) {
    const QRectF room = axis.room;
    const double base = room.bottom() - captionHeight - 9;
    const double barsTop = distribution.sweep ? base - 30 : room.top() + captionHeight + 8;
    const double captionsTop = barsTop - captionHeight - (distribution.sweep ? 2 : 6);
    QList<QRectF> taken{QRectF(axis.knob - 1, room.top(), 2, room.height())};

    if (const auto& sweep = distribution.sweep) {
        drawLine(painter, {0, room.top() + 2, room.width(), captionHeight}, sweep->title, textFont(11), colours().dim);
        paintSweep(
            painter, *sweep, axis,
            {room.left(), room.top() + captionHeight + 4, room.width(), captionsTop - room.top() - captionHeight - 10});
    }
    if (distribution.cutsFaults)
        painter.fillRect(QRectF(QPointF(axis.knob, room.top() + 2),
                                QPointF(distribution.keepsAbove ? room.left() : room.right(), base))
                             .normalized(),
                         colours().failTint);
    paintBars(painter, distribution, axis, {room.left(), barsTop, room.width(), base - barsTop});
    paintTicks(painter, axis, base + 9);
    placeCaption(painter, distribution.kept, {axis.knob, captionsTop},
                 distribution.cutsFaults ? colours().fail : colours().text, room, taken);
    for (const Distribution::Mark& mark : distribution.marks) {
        const double x = std::round(axis.pixelOf(mark.at));
        if (x < room.left() || x > room.right()) continue;
        const QColor ink = mark.isPin ? colours().accent : colours().dim;
        painter.setPen(mark.isPin ? QPen(ink, 2) : QPen(ink, 1, Qt::DashLine));
        painter.drawLine(QPointF(x, barsTop - 6), QPointF(x, base));
        if (mark.isPin) fillRounded(painter, {x - 4, barsTop - 10, 8, 8}, 4, ink);
        placeCaption(painter, mark.name, {x, captionsTop}, ink, room, taken);
    }

    placeCaption(painter, distribution.barsTitle, {-6, captionsTop}, colours().dim, room, taken);
    const double top = room.top() + 2 + (distribution.sweep ? captionHeight + 2 : 0);
    painter.fillRect(QRectF(std::round(axis.knob) - 1, top, 2, base - top), colours().text);
    return base;
}

}  // namespace burstlens
