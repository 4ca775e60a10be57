#include "widgets/colour_bar.h"

#include <QPainter>

#include "widgets/rulers.h"

namespace burstlens {
namespace {

constexpr int barWidth = 16;

}  // namespace

ColourBar::ColourBar(QWidget* parent) : QWidget(parent) { setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred); }

void ColourBar::setScale(std::span<const QRgb> colours, double low, double high, const QString& caption) {
    ramp_ = QImage(1, static_cast<int>(colours.size()), QImage::Format_RGB32);
    for (int i = 0; i < ramp_.height(); ++i) ramp_.setPixel(0, ramp_.height() - 1 - i, colours[i]);
    low_ = low;
    high_ = high;
    caption_ = caption;
    update();
}

QSize ColourBar::sizeHint() const {
    return {barWidth + 16 + fontMetrics().horizontalAdvance("-0.000") + fontMetrics().height(), 100};
}

void ColourBar::paintEvent(QPaintEvent*) {
    if (ramp_.isNull() || !(high_ > low_)) return;
    QPainter painter(this);
    const int text = fontMetrics().height();
    const QRect bar(6, text, barWidth, height() - 2 * text);
    painter.drawImage(bar, ramp_);
    for (const double value : ticksBetween(low_, high_, std::min(10, bar.height() / (3 * text)))) {
        const double y = bar.top() + (high_ - value) / (high_ - low_) * (bar.height() - 1);
        painter.drawLine(QPointF(bar.right() + 1, y), QPointF(bar.right() + 4, y));
        painter.drawText(QRectF(bar.right() + 7, y - text, width(), 2 * text), Qt::AlignVCenter,
                         QString::number(value, 'g', 5));
    }
    painter.translate(width() - text - 2, height());
    painter.rotate(-90);
    painter.drawText(QRect(0, 0, height(), text), Qt::AlignCenter, caption_);
}

}  // namespace burstlens
