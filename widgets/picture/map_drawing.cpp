#include "widgets/picture/map_drawing.h"

#include <QLineF>
#include <QPen>
#include <algorithm>
#include <cmath>
#include <optional>

#include "widgets/look/painting.h"
#include "widgets/look/tag.h"

namespace burstlens {

namespace {

constexpr double mapMargin = 6;

/// Where a line first enters the frame, or its first point if that lies inside. None if it never does.
std::optional<QPointF> entryInto(const QRectF& frame, const QPolygonF& line) {
    const QPolygonF border(frame);
    for (qsizetype index = 0; index + 1 < line.size(); ++index) {
        if (frame.contains(line[index])) return line[index];
        for (qsizetype side = 0; side < 4; ++side) {
            QPointF crossing;
            if (QLineF(line[index], line[index + 1]).intersects({border[side], border[side + 1]}, &crossing) ==
                QLineF::BoundedIntersection)
                return crossing;
        }
    }
    return std::nullopt;
}

QRectF compassPlace(const QRectF& frame, double scale) {
    return {frame.topRight() + QPointF(-12 - compassSide, 12) * scale, QSizeF(compassSide, compassSide) * scale};
}

class MapPainter {
public:
    MapPainter(QPainter& painter, const ViewTransform& view, const QRectF& frame, double scale, const Colours& inks,
               QList<QRectF>& taken)
        : painter_(painter), view_(view), frame_(frame), scale_(scale), inks_(inks), taken_(taken) {}

    void paintGridLine(const MapDrawing::GridLine& line) {
        // Grey can be seen on the stage and on any colour.
        painter_.setPen(QPen(QColor(190, 190, 190, 120), scale_));
        painter_.drawPolyline(view_.toWidget(line.points));
    }

    void nameGridLine(const MapDrawing::GridLine& line, bool isMeridian) {
        const std::optional<QPointF> entry = entryInto(frame_, view_.toWidget(line.points));
        if (!entry) return;
        const Tag tag = Tag::naming(line.label);
        const QSizeF size = tag.size(scale_);
        const QPointF offset = isMeridian ? QPointF(-size.width() / 2, mapMargin * scale_)
                                          : QPointF(mapMargin * scale_, -size.height() / 2);
        addName(tag, {*entry + offset, size});
    }

    void paintFootprint(const MapDrawing::Footprint& footprint, bool followsAnother) {
        const QPolygonF ring = view_.toWidget(footprint.ring);
        const qsizetype half = ring.size() / 2;
        // Two dashed lines in one place would make a solid one.
        const QPolygonF drawn =
            followsAnother ? QPolygonF(ring.mid(half - 1) << ring.front()) : QPolygonF(QPolygonF(ring) << ring.front());
        if (!footprint.isOpen) {
            painter_.setPen(QPen(inks_.accent, scale_));
            painter_.drawPolyline(drawn);
            return;
        }
        painter_.setPen(QPen(QColor(0, 0, 0, 130), scale_));
        painter_.drawPolyline(drawn);
        painter_.setPen(QPen(Qt::white, scale_, Qt::DashLine));
        painter_.drawPolyline(drawn);
    }

    /// At the left end of what is seen of its middle line.
    void nameFootprint(const MapDrawing::Footprint& footprint) {
        if (footprint.name.isEmpty()) return;
        const QPolygonF ring = view_.toWidget(footprint.ring);
        QPolygonF middle;
        for (qsizetype index = 0; index < ring.size() / 2; ++index)
            middle << (ring[index] + ring[ring.size() - 1 - index]) / 2;
        if (middle.front().x() > middle.back().x()) std::ranges::reverse(middle);
        const Tag tag = Tag::naming(footprint.name);
        const QSizeF size = tag.size(scale_);
        const std::optional<QPointF> entry = entryInto(frame_, middle);
        if (entry && middle.back().x() - entry->x() > size.width() + 3 * mapMargin * scale_)
            addName(tag, {*entry + QPointF(2 * mapMargin * scale_, -size.height() / 2), size});
    }

    void paintCompass(const MapDrawing& map) {
        const QRectF box = compassPlace(frame_, scale_);
        fillRounded(painter_, box, controlRadius * scale_, inks_.panel, inks_.mute);
        const QPointF look = map.look.value_or(QPointF());
        const QPointF foot = box.center() - 13 * scale_ * (map.north + look);
        const QPointF tip = paintArrow(foot, map.north, inks_.text);
        writeAround(tip + 9 * scale_ * map.north, "N", QFont::DemiBold, inks_.text);
        if (!map.look) return;
        paintArrow(foot, look, inks_.dim);
        writeAround(foot + scale_ * (22 * look + (QPointF::dotProduct(look, map.north) > 0.1 ? -13 : 13) * map.north),
                    QObject::tr("Look"), QFont::Normal, inks_.dim);
    }

private:
    void addName(const Tag& tag, QRectF box) {
        box.moveTo(std::round(box.left()), std::round(box.top()));
        if (!frame_.contains(box) ||
            std::ranges::any_of(taken_, [&box](const QRectF& other) { return other.intersects(box); }))
            return;
        tag.paint(painter_, box, scale_, inks_);
        taken_ << box;
    }

    /// Returns its tip.
    QPointF paintArrow(QPointF foot, QPointF direction, const QColor& ink) {
        const QPointF along = direction * scale_;
        const QPointF aside(-along.y(), along.x());
        const QPointF tip = foot + 34 * along;
        painter_.setPen(QPen(ink, 1.5 * scale_));
        painter_.drawLine(foot, tip - 8 * along);
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(ink);
        painter_.drawPolygon(QPolygonF(QList{tip, tip - 10 * along + 4 * aside, tip - 10 * along - 4 * aside}));
        return tip;
    }

    void writeAround(QPointF centre, const QString& text, QFont::Weight weight, const QColor& ink) {
        drawLine(painter_, {centre - QPointF(20, 8) * scale_, QSizeF(40, 16) * scale_}, text,
                 textFont(11 * scale_, weight), ink, Qt::AlignHCenter);
    }

    QPainter& painter_;
    const ViewTransform& view_;
    QRectF frame_;
    double scale_;
    const Colours& inks_;
    QList<QRectF>& taken_;
};

}  // namespace

void paintMap(QPainter& painter, const MapDrawing& map, const ViewTransform& view, const QRectF& frame, double scale,
              const Colours& inks, QList<QRectF>& taken) {
    painter.save();
    painter.setClipRect(frame);
    painter.setRenderHint(QPainter::Antialiasing);
    MapPainter parts(painter, view, frame, scale, inks, taken);
    for (const MapDrawing::GridLine& line : map.meridians + map.parallels) parts.paintGridLine(line);
    for (qsizetype index = 0; index < map.footprints.size(); ++index) {
        const MapDrawing::Footprint& footprint = map.footprints[index];
        const bool followsAnother =
            index > 0 && map.footprints[index - 1].isOpen && map.footprints[index - 1].swath == footprint.swath;
        parts.paintFootprint(footprint, followsAnother);
    }

    taken << compassPlace(frame, scale);
    for (const MapDrawing::GridLine& line : map.meridians) parts.nameGridLine(line, true);
    for (const MapDrawing::GridLine& line : map.parallels) parts.nameGridLine(line, false);
    for (const MapDrawing::Footprint& footprint : map.footprints) parts.nameFootprint(footprint);
    parts.paintCompass(map);
    painter.restore();
}

}  // namespace burstlens
