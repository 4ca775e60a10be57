#include "widgets/colour_bar.h"

#include <QPainter>
#include <cmath>

namespace burstlens {
namespace {

constexpr int barWidth = 16;

/// 1, 2 or 5 times a power of ten, giving at most about `ticks` steps.
double tickStep(double span, int ticks) {
    const double rough = span / std::max(1, ticks);
    const double decade = std::pow(10, std::floor(std::log10(rough)));
    return decade * (rough <= decade ? 1 : rough <= 2 * decade ? 2 : rough <= 5 * decade ? 5 : 10);
}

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
    return {barWidth + 16 + fontMetrics().horizontalAdvance("-0000") + fontMetrics().height(), 100};
}

void ColourBar::paintEvent(QPaintEvent*) {
    if (ramp_.isNull() || !(high_ > low_)) return;
    QPainter painter(this);
    const int text = fontMetrics().height();
    const QRect bar(6, text, barWidth, height() - 2 * text);
    painter.drawImage(bar, ramp_);
    const double step = tickStep(high_ - low_, std::min(10, bar.height() / (3 * text)));
    const double first = std::ceil(low_ / step - 1e-6);
    for (int tick = 0; tick < 20 && (first + tick) * step <= high_ + 1e-6 * step; ++tick) {
        const double value = (first + tick) * step + 0.0;
        const double y = bar.top() + (high_ - value) / (high_ - low_) * (bar.height() - 1);
        painter.drawLine(QPointF(bar.right() + 1, y), QPointF(bar.right() + 4, y));
        painter.drawText(QRectF(bar.right() + 7, y - text, width(), 2 * text), Qt::AlignVCenter,
                         QString::number(value, 'g', 4));
    }
    painter.translate(width() - text - 2, height());
    painter.rotate(-90);
    painter.drawText(QRect(0, 0, height(), text), Qt::AlignCenter, caption_);
}

}  // namespace burstlens
