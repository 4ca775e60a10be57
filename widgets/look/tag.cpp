#include "widgets/look/tag.h"

#include <QFont>
#include <QStringList>
#include <algorithm>
#include <cmath>

#include "widgets/look/painting.h"

namespace burstlens {
namespace {

using Kind = TagPart::Kind;

QFont fontOfPart(const TagPart& part, bool isSmall, double scale) {
    return textFont((isSmall ? 11 : 12) * scale, part.kind == Kind::Strong ? QFont::DemiBold : QFont::Normal);
}

double widthOfPart(const TagPart& part, bool isSmall, double scale) {
    if (part.kind == Kind::Icon) return 16 * scale;
    if (part.kind == Kind::Dot) return 10 * scale;
    if (part.kind == Kind::ScaleBar || part.kind == Kind::Ramp) return part.width;
    return widthOf(part.text, fontOfPart(part, isSmall, scale));
}

double gapBefore(const TagPart& part, double scale) { return (part.startsGroup ? 14 : 5) * scale; }

void paintPart(QPainter& painter, const TagPart& part, const QRectF& box, const QFont& font, double scale,
               const Colours& inks) {
    const auto band = [&](double height) {
        return QRectF(box.left(), std::round(box.center().y() - height * scale / 2), box.width(), height * scale);
    };
    if (part.kind == Kind::Icon) {
        drawIcon(painter, box, part.text, 15 * scale, part.colour.isValid() ? part.colour : inks.dim);
    } else if (part.kind == Kind::Dot) {
        fillRounded(painter, band(10), 5 * scale, part.colour, Qt::black);
    } else if (part.kind == Kind::Ramp) {
        painter.drawImage(band(8), part.ramp);
    } else if (part.kind == Kind::ScaleBar) {
        painter.fillRect(band(6), inks.text);
        painter.fillRect(band(6).adjusted(box.width() / 2, scale, -scale, -scale), inks.panel);
    } else {
        drawLine(painter, box, part.text, font, part.kind == Kind::Dim ? inks.dim : inks.text);
    }
}

}  // namespace

Tag Tag::naming(const QString& name, const QString& value) {
    Tag tag{.isSmall = true};
    if (!name.isEmpty()) tag.parts.push_back({.kind = Kind::Strong, .text = name});
    if (!value.isEmpty()) tag.parts.push_back({.text = value});
    return tag;
}

QSizeF Tag::size(double scale) const {
    double width = 2 * (isSmall ? 6 : 10) * scale;
    for (const TagPart& part : parts)
        width += widthOfPart(part, isSmall, scale) + (&part != &parts.front() ? gapBefore(part, scale) : 0);
    return {std::ceil(width), std::round((isSmall ? 20 : 28) * scale)};
}

void Tag::paint(QPainter& painter, const QRectF& box, double scale, const Colours& inks) const {
    painter.save();
    fillRounded(painter, box, (isSmall ? 4 : controlRadius) * scale, inks.panel, isSmall ? QColor() : inks.mute);
    const double padding = (isSmall ? 6 : 10) * scale;
    double left = box.left() + padding;
    for (const TagPart& part : parts) {
        if (&part != &parts.front()) left += gapBefore(part, scale);
        const double width = std::min(widthOfPart(part, isSmall, scale), box.right() - padding - left);
        if (width > 0)
            paintPart(painter, part, {left, box.top(), width, box.height()}, fontOfPart(part, isSmall, scale), scale,
                      inks);
        left += width;
    }
    painter.restore();
}

QString Tag::text() const {
    QStringList words;
    for (const TagPart& part : parts) {
        if (part.kind != Kind::Icon && !part.text.isEmpty()) words << part.text;
    }
    return words.join(' ');
}

TagLabel::TagLabel(const QString& name, QWidget* parent) : QWidget(parent) {
    setObjectName(name);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
}

void TagLabel::setTag(Tag tag) {
    if (tag == tag_) return;
    tag_ = std::move(tag);
    setAccessibleName(tag_.text());
    painted_ = {};
    setVisible(!tag_.parts.isEmpty());
    update();
}

QSize TagLabel::sizeHint() const { return tag_.size(scaleOf(font())).toSize(); }

void TagLabel::paintEvent(QPaintEvent*) {
    const double ratio = devicePixelRatioF();
    if (painted_.size() != size() * ratio) {
        painted_ = QPixmap(size() * ratio);
        painted_.setDevicePixelRatio(ratio);
        painted_.fill(Qt::transparent);
        QPainter painter(&painted_);
        tag_.paint(painter, rect(), scaleOf(font()));
    }
    QPainter(this).drawPixmap(0, 0, painted_);
}

void TagLabel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) painted_ = {};
    QWidget::changeEvent(event);
}

}  // namespace burstlens
