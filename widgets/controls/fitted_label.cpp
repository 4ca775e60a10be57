#include "widgets/controls/fitted_label.h"

#include <QFontMetricsF>
#include <QPainter>
#include <cmath>

namespace burstlens {

FittedLabel::FittedLabel(const QString& name, QFont::Weight weight) : weight_(weight) {
    setObjectName(name);
    setTextFormat(Qt::PlainText);
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
}

void FittedLabel::setPixels(double most, double least) {
    most_ = std::round(most);
    least_ = std::round(least);
    updateGeometry();
    update();
}

QRectF FittedLabel::boundsAt(double pixels) const {
    return QFontMetricsF(textFont(pixels, weight_)).boundingRect({0, 0, 1.0 * width(), 1e5}, flags(pixels), text());
}

void FittedLabel::paintEvent(QPaintEvent*) {
    double pixels = most_;
    while (pixels > least_ && (boundsAt(pixels).height() > height() || boundsAt(pixels).width() > width())) --pixels;
    QPainter painter(this);
    painter.setFont(textFont(pixels, weight_));
    painter.setPen(palette().color(foregroundRole()));
    painter.drawText(QRectF(rect()), flags(pixels), text());
}

}  // namespace burstlens
