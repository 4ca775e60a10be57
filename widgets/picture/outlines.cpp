#include "widgets/picture/outlines.h"

#include <QColor>
#include <QPen>
#include <algorithm>
#include <cmath>
#include <utility>

#include "widgets/look/numbers.h"
#include "widgets/look/painting.h"

namespace burstlens {
namespace {

using OutlineStyle = SceneOutline::Style;

/// It stands apart from the white of the shapes that the user draws.
constexpr QColor noteColour(0x4F, 0xE0, 0xFF);
/// More than these in view would hide the picture, so they become ticks along its top.
constexpr qsizetype mostNotesInView = 1000;
constexpr qsizetype mostCutsInView = 50;

/// Returns the outlines that are left to be painted in full.
QList<SceneOutline> paintCrowdAsTicks(QPainter& painter, QList<SceneOutline> outlines, OutlineStyle style,
                                      const ViewTransform& view, const QRectF& frame) {
    const bool isNote = style == OutlineStyle::Note;
    QList<int> columns;
    for (const SceneOutline& outline : std::as_const(outlines)) {
        const QRectF place = view.toWidget(outline.place).adjusted(0, 0, 1e-3, 1e-3) & frame;
        if (outline.style == style && !place.isEmpty()) columns << qRound(place.left());
    }
    if (columns.size() <= (isNote ? mostNotesInView : mostCutsInView)) return outlines;
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
    for (const int x : std::as_const(columns))
        painter.fillRect(QRectF(x, frame.top() + (isNote ? 0 : 6), 1, 6), isNote ? noteColour : QColor(Qt::white));
    outlines.removeIf([style](const SceneOutline& outline) { return outline.style == style; });
    return outlines;
}

void paintBorder(QPainter& painter, const QRectF& place, OutlineStyle style, double scale) {
    painter.setBrush(Qt::NoBrush);
    if (style == OutlineStyle::Band) {
        for (const QPen& pen : {QPen(QColor(0, 0, 0, 160), scale), QPen(Qt::white, scale, Qt::DashLine)}) {
            painter.setPen(pen);
            painter.drawLine(place.topLeft(), place.topRight());
            painter.drawLine(place.bottomLeft(), place.bottomRight());
        }
    } else if (style == OutlineStyle::Marked) {
        for (const QPen& pen : {QPen(Qt::black, 4 * scale), QPen(Qt::white, 2 * scale)}) {
            painter.setPen(pen);
            painter.drawRect(place.adjusted(scale, scale, -scale, -scale));
        }
    } else if (style == OutlineStyle::Note) {
        const QSizeF size = place.size().expandedTo(QSizeF(7, 7) * scale);
        for (const QPen& pen : {QPen(QColor(0, 0, 0, 160), 3 * scale), QPen(noteColour, scale)}) {
            painter.setPen(pen);
            painter.drawRect(QRectF(place.center() - QPointF(size.width(), size.height()) / 2, size));
        }
    } else if (style == OutlineStyle::Cut) {
        for (const QPen& pen : {QPen(QColor(0, 0, 0, 160), scale), QPen(Qt::white, scale, Qt::DashLine)}) {
            painter.setPen(pen);
            painter.drawLine(place.topLeft(), place.bottomLeft());
        }
    } else if (style == OutlineStyle::Box) {
        painter.setPen(QPen(QColor(255, 255, 255, 150), scale));
        painter.drawRect(place);
    } else if (style == OutlineStyle::Spot) {
        fillRounded(painter, {place.topLeft() - QPointF(6, 6) * scale, QSizeF(12, 12) * scale}, 6 * scale, Qt::white,
                    Qt::black);
    }
}

/// Empty if there is no room for it.
QRectF placeTag(const QRectF& place, OutlineStyle style, QSizeF size, double scale) {
    const double middle = place.center().y() - size.height() / 2;
    if (style == OutlineStyle::Spot) return {QPointF(place.left() + 12 * scale, middle), size};
    if (style == OutlineStyle::Name) return {QPointF(place.left() - size.width() / 2, middle), size};
    if (style == OutlineStyle::Note) return {QPointF(place.left(), place.top() - size.height() - 6 * scale), size};
    if (style == OutlineStyle::Cut) return {QPointF(place.left() + 4 * scale, place.top() + 48 * scale), size};
    if (style == OutlineStyle::Band)
        return {QPointF(place.left() + 12 * scale, place.top() - size.height() - 4 * scale), size};
    if (style == OutlineStyle::Join) return {QPointF(place.right() - size.width() - 12 * scale, middle), size};
    if (place.width() < size.width() + 6 * scale || place.height() < size.height() + 6 * scale) return {};
    return {style == OutlineStyle::Strip ? QPointF(place.left() + 12 * scale, middle)
                                         : place.topLeft() + QPointF(4, 4) * scale,
            size};
}

}  // namespace

void paintOutlines(QPainter& painter, const QList<SceneOutline>& outlines, const ViewTransform& view,
                   const QRectF& frame, double scale, const Colours& inks, QList<QRectF> taken) {
    QList<std::pair<QRectF, Tag>> tags;
    QList<SceneOutline> inFull = outlines;
    for (const OutlineStyle style : {OutlineStyle::Note, OutlineStyle::Cut})
        inFull = paintCrowdAsTicks(painter, inFull, style, view, frame);
    for (const SceneOutline& outline : std::as_const(inFull)) {
        const QRectF whole = view.toWidget(outline.place).adjusted(0, 0, 1e-3, 1e-3);
        const QRectF place = whole & frame.adjusted(-3, -3, 3, 3);
        if (place.isEmpty()) continue;
        paintBorder(painter, place, outline.style, scale);
        const Tag tag = Tag::naming(outline.label, outline.value);
        QRectF box = placeTag(place, outline.style, tag.size(scale), scale);
        box.moveTo(std::round(box.left()), std::round(std::max(box.top(), frame.top())));
        const auto meets = [&box](const QRectF& other) { return other.intersects(box); };
        const bool triesLeft =
            outline.style == OutlineStyle::Spot && (box.right() > frame.right() || std::ranges::any_of(taken, meets));
        if (triesLeft) box.moveRight(std::round(place.left() - 12 * scale));
        if (outline.style == OutlineStyle::Note)
            box.moveLeft(std::max(frame.left(), std::min(box.left(), frame.right() - box.width())));
        if (box.isEmpty() || tag.parts.isEmpty() || std::ranges::any_of(taken, meets)) continue;
        tags.emplace_back(box, tag);
        taken << box;
    }
    for (const auto& [box, tag] : tags) tag.paint(painter, box, scale, inks);
}

void paintShape(QPainter& painter, QPolygonF shape, const ViewTransform& view, double scale) {
    if (shape.isEmpty()) return;
    shape = view.toWidget(shape);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(Qt::black, 4 * scale), QPen(Qt::white, 2 * scale)}) {
        painter.setPen(pen);
        painter.drawPolygon(shape);
        // A point, or where a profile starts.
        if (shape.size() <= 2)
            painter.drawEllipse(shape[0], 8 * scale / static_cast<double>(shape.size()),
                                8 * scale / static_cast<double>(shape.size()));
    }
    painter.restore();
}

Tag scaleBar(double metresPerPixel, double scale) {
    if (!(metresPerPixel > 0) || !std::isfinite(metresPerPixel)) return {};
    const double metres = ticksBetween(0, 3 * 56 * scale * metresPerPixel, 3).value(1);
    const QString length =
        metres >= 1000 ? tickText(metres / 1000, metres / 1000) + " km" : tickText(metres, metres) + " m";
    return {.parts = {{.kind = TagPart::Kind::ScaleBar, .width = metres / metresPerPixel}, {.text = length}}};
}

}  // namespace burstlens
