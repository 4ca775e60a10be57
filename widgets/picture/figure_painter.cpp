#include "widgets/picture/figure_painter.h"

#include <QColor>
#include <QFont>
#include <QPen>
#include <QStyle>
#include <QTransform>
#include <algorithm>
#include <cmath>

#include "widgets/look/numbers.h"
#include "widgets/look/painting.h"
#include "widgets/look/theme.h"
#include "widgets/picture/view_transform.h"

namespace burstlens {
namespace {

constexpr double figureMargin = 14;
constexpr double headingHeight = 50;
constexpr double colourBarRoom = 96;
constexpr double panelGap = 10;

const Colours& paperColours() { return coloursOf(Theme::Light); }

void paintPanel(QPainter& painter, const FigureContent& content, std::size_t index, double pixelRatio) {
    const FigureContent::Panel& panel = content.panels[index];
    const QRectF frame = content.frameOf(index);
    const double scale = content.scale();
    const double zoom = frame.width() / content.place.width();
    ViewTransform view{
        .origin = content.place.topLeft(), .zoom = zoom, .aspect = frame.height() / (zoom * content.place.height())};

    painter.save();
    painter.setClipRect(frame);
    painter.drawImage(frame, panel.picture);
    if (panel.marks) {
        // As in a window whose pixels are `scale` of the figure's.
        const ViewTransform coarse{view.origin, zoom / scale, view.aspect};
        const QImage marks = drawMarks(panel.marks(content.place), coarse,
                                       (frame.size() / scale).toSize() + QSize(1, 1), scale * pixelRatio);
        painter.drawImage(QRectF(frame.topLeft(), QSizeF(marks.size()) / pixelRatio), marks);
    }
    view.pin(content.place.topLeft(), frame.topLeft());
    const Tag scaleTag = scaleBar(content.metresPerSample / zoom, scale);
    const QSizeF scaleRoom = scaleTag.size(scale) + QSizeF(8, 8) * scale;
    QList<QRectF> taken{{frame.bottomLeft() - QPointF(0, scaleRoom.height()), scaleRoom}};
    if (content.map) paintMap(painter, *content.map, view, frame, scale, paperColours(), taken);
    for (const QPolygonF& shape : content.shapes) paintShape(painter, shape, view, scale);
    paintOutlines(painter, panel.outlines + content.labels, view, frame, scale, paperColours(), taken);
    const QRectF room = frame - QMarginsF(8, 8, 8, 8) * scale;
    const auto addTag = [&](const Tag& tag, Qt::Alignment corner) {
        if (!tag.parts.isEmpty())
            tag.paint(painter,
                      QStyle::alignedRect(Qt::LeftToRight, corner, tag.size(scale).boundedTo(room.size()).toSize(),
                                          room.toRect()),
                      scale, paperColours());
    };
    addTag(Tag::naming(panel.name), (content.map ? Qt::AlignBottom : Qt::AlignTop) | Qt::AlignRight);
    if (index == 0) addTag(scaleTag, Qt::AlignBottom | Qt::AlignLeft);

    painter.restore();

    painter.setPen(QPen(paperColours().edge, scale * 0.75));
    painter.drawRect(frame);
    if (content.map) return;

    // Neighbours share the ruler between them.
    const Ruler none{.step = 0};
    const bool isLeftmost = frame.left() == content.frameOf(0).left();
    const bool isLowest = frame.top() == content.frameOf(content.panels.size() - 1).top();
    paintRulers(painter, frame, view, isLeftmost ? content.rulers[0] : none, isLowest ? content.rulers[1] : none, scale,
                paperColours());
}

void paintUprightColourBar(QPainter& painter, const ColourScale& colours, const QRectF& frame, double scale) {
    const QRectF bar(frame.right() + 14 * scale, frame.top(), 14 * scale, frame.height());
    painter.drawImage(bar, colours.ramp.transformed(QTransform().rotate(-90)));
    painter.setPen(QPen(paperColours().edge, scale * 0.75));
    painter.drawRect(bar);
    const QList<double> ticks =
        ticksBetween(colours.low, colours.high, std::clamp(static_cast<int>(bar.height() / (40 * scale)), 2, 8));
    double widest = 0;
    for (const double value : ticks) {
        const double y = bar.bottom() - bar.height() * (value - colours.low) / (colours.high - colours.low);
        painter.fillRect(QRectF(bar.right(), y - scale / 2, 4 * scale, scale), paperColours().edge);
        widest = std::max(widest, drawLine(painter, {bar.right() + 7 * scale, y - 8 * scale, 200 * scale, 16 * scale},
                                           tickText(value, ticks.value(1, value + 1) - ticks[0]), textFont(11 * scale),
                                           paperColours().dim));
    }
    painter.save();
    painter.translate(bar.right() + 12 * scale + widest, bar.bottom());
    painter.rotate(-90);
    QString title = colours.unit.isEmpty() ? colours.quantity : QString("%1 (%2)").arg(colours.quantity, colours.unit);
    if (!colours.note.isEmpty()) title += ", " + colours.note;
    drawLine(painter, {-frame.top() / 2, 0, bar.height() + frame.top(), 16 * scale}, title, textFont(12 * scale),
             paperColours().text, Qt::AlignHCenter);
    painter.restore();
}

}  // namespace

double FigureContent::scale() const {
    return std::sqrt(1.0 * size.width() * size.height() / (900 * 562)) *
           std::min(1.0, 1.25 * size.width() / size.height());
}

QRect FigureContent::frameOf(std::size_t panel) const {
    const double unit = scale();
    const auto count = static_cast<double>(panels.size());
    const QRectF room =
        QRectF({}, size) -
        (QMarginsF(0, headingHeight, colours ? colourBarRoom : 0, legend.parts.isEmpty() ? 0 : 16) + figureMargin) *
            unit -
        (map ? QMarginsF() : rulerMargins(unit));
    const double gap = panelGap * unit;
    const auto fitted = [this](QSizeF cell) {
        return shape ? QSizeF(1, *shape).scaled(cell, Qt::KeepAspectRatio) : cell;
    };
    const QSizeF inRow = fitted({(room.width() - (count - 1) * gap) / count, room.height()});
    const QSizeF inColumn = fitted({room.width(), (room.height() - (count - 1) * gap) / count});
    const bool isColumn = shape && inColumn.width() > inRow.width();
    const QSizeF each = isColumn ? inColumn : inRow;
    const QPointF pitch = isColumn ? QPointF(0, each.height() + gap) : QPointF(each.width() + gap, 0);
    const QPointF corner = room.center() - QPointF(each.width(), each.height()) / 2 +
                           (static_cast<double>(panel) - (count - 1) / 2) * pitch;
    return {corner.toPoint(), each.toSize().expandedTo({1, 1})};
}

void paintFigure(QPainter& painter, const FigureContent& content, double pixelRatio) {
    const double scale = content.scale();
    painter.fillRect(QRect({}, content.size), Qt::white);
    for (std::size_t index = 0; index < content.panels.size(); ++index) paintPanel(painter, content, index, pixelRatio);
    const QRect all = content.frameOf(0) | content.frameOf(content.panels.size() - 1);
    if (content.colours) paintUprightColourBar(painter, *content.colours, all, scale);

    // The heading starts over the picture, unless it needs more room.
    const QRect frame = content.frameOf(0);
    const double right = content.size.width() - figureMargin * scale;
    const double width = std::max(widthOf(content.subtitle, textFont(12 * scale)),
                                  widthOf(content.title, textFont(17 * scale, QFont::DemiBold)));
    const double left = std::max(figureMargin * scale, std::min<double>(frame.left(), right - width));
    const double top = frame.top() - headingHeight * scale;
    const auto write = [&](const QString& text, double down, double pixels, QFont::Weight weight, const QColor& ink) {
        const double shrunk =
            pixels * scale * std::clamp((right - left) / widthOf(text, textFont(pixels * scale, weight)), 0.6, 1.0);
        drawLine(painter, {left, top + down * scale, right - left, 22 * scale}, text,
                 textFont(std::floor(shrunk + 0.01), weight), ink);
    };
    // The legend stands under the axis's title, where it covers no data.
    Tag legend = content.legend;
    legend.isSmall = true;
    const QSizeF legendSize = legend.size(scale);
    if (!legend.parts.isEmpty())
        legend.paint(painter,
                     {QPointF(all.center().x() - legendSize.width() / 2,
                              all.bottom() + (content.map ? 4 * scale : rulerMargins(scale).bottom())),
                      legendSize},
                     scale, paperColours());
    write(content.title, 0, 17, QFont::DemiBold, paperColours().text);
    write(content.subtitle, 21, 12, QFont::Normal, paperColours().dim);
}

}  // namespace burstlens
