#include "widgets/look/painting.h"

#include <QFontMetricsF>
#include <QHash>
#include <QIconEngine>
#include <QPen>
#include <QPixmap>

#include "widgets/look/theme.h"

namespace burstlens {
namespace {

class FontIcon : public QIconEngine {
public:
    explicit FontIcon(QString name) : name_(std::move(name)) {}

    QIconEngine* clone() const override { return new FontIcon(name_); }

    void paint(QPainter* painter, const QRect& box, QIcon::Mode mode, QIcon::State) override {
        drawIcon(*painter, box, name_, box.height(), mode == QIcon::Disabled ? colours().mute : colours().dim);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

private:
    QString name_;
};

}  // namespace

void fillRounded(QPainter& painter, const QRectF& box, double radius, const QColor& fill, const QColor& border) {
    const bool hasBorder = border.isValid() && border != fill;
    const double inset = hasBorder ? 0.5 : 0;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasBorder ? QPen(border) : QPen(Qt::NoPen));
    painter.setBrush(fill);
    painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), radius, radius);
    painter.restore();
}

void drawFocusRing(QPainter& painter, const QRectF& box, double radius) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colours().accent, 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), radius - 1, radius - 1);
    painter.restore();
}

void drawKnob(QPainter& painter, QPointF centre, double scale) {
    const double radius = 6.5 * scale;
    fillRounded(painter, {centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)}, radius, Qt::white,
                colours().knobRing);
}

void drawIcon(QPainter& painter, const QRectF& box, const QString& name, double pixels, const QColor& colour) {
    // The font joins the letters of a name into its icon.
    QFont font = textFont(pixels);
    font.setFamily("Material Icons");
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(box, Qt::AlignCenter, name);
}

QIcon iconNamed(const QString& name) { return QIcon(new FontIcon(name)); }

double drawLine(QPainter& painter, const QRectF& box, const QString& text, const QFont& font, const QColor& colour,
                Qt::Alignment alignment) {
    const double width = widthOf(text, font);
    const bool fits = width <= box.width() + 0.5;
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(box, static_cast<int>(alignment) | Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip,
                     fits ? text : QFontMetricsF(font).elidedText(text, Qt::ElideRight, box.width()));
    return fits ? width : box.width();
}

double widthOf(const QString& text, const QFont& font) {
    // Shaping a text takes tens of microseconds, and each frame measures the same hundred or so.
    constexpr qsizetype mostWidths = 4096;
    thread_local QHash<std::pair<QString, QString>, double> widths;
    if (widths.size() > mostWidths) widths.clear();
    const std::pair key(text, font.key());
    if (const auto known = widths.constFind(key); known != widths.constEnd()) return *known;
    return widths[key] = QFontMetricsF(font).horizontalAdvance(text);
}

}  // namespace burstlens
