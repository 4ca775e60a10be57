#include "widgets/controls/track.h"

#include <QPainter>
#include <QPushButton>
#include <algorithm>
#include <cmath>

#include "widgets/controls/button.h"
#include "widgets/controls/distribution_painter.h"
#include "widgets/look/painting.h"
#include "widgets/look/theme.h"

namespace burstlens {

Track::Track(const QString& name, const QString& label) : QSlider(Qt::Horizontal) {
    setObjectName(name);
    setAccessibleName(label);
    setFocusPolicy(Qt::StrongFocus);
    connect(this, &QSlider::valueChanged, this, [this](int position) { emit moved(scale_.valueAt(position)); });
}

void Track::setScale(SliderScale scale) {
    const QSignalBlocker quiet(this);
    scale_ = scale;
    setRange(qRound(scale.positionOf(scale.first())), qRound(scale.positionOf(scale.last())));
    // About a hundred presses of a key go from end to end, in round steps.
    setSingleStep(qRound(std::pow(10.0, std::max(0.0, std::floor(std::log10((1.0 + maximum() - minimum()) / 100))))));
    setPageStep(std::max(2, (maximum() - minimum()) / 20));
}

void Track::showValue(double value) {
    const QSignalBlocker quiet(this);
    // Several positions can have one value, and the keys must get past them.
    if (scale_.valueAt(this->value()) != value) setValue(qRound(scale_.positionOf(value)));
}

void Track::setDistribution(std::optional<Distribution> distribution) {
    const QSize before = sizeHint();
    distribution_ = isPlain_ ? std::nullopt : std::move(distribution);
    if (sizeHint() != before) updateGeometry();
    update();
}

void Track::hideDistribution() {
    isPlain_ = true;
    setDistribution(std::nullopt);
}

QSize Track::sizeHint() const {
    const int histogramHeight = distribution_ && distribution_->sweep ? 156 : 112;
    return QSize(120, distribution_ ? histogramHeight : 18) * scaleOf(font());
}

QRectF Track::way() const {
    const double inset = 7 * scaleOf(font());
    return QRectF(rect()).adjusted(inset, 0, -inset, 0);
}

double Track::pixelAt(double position) const {
    return way().left() + way().width() * (position - minimum()) / std::max(1.0, 1.0 * maximum() - minimum());
}

double Track::pixelOf(double value) const { return pixelAt(scale_.positionOf(value)); }

void Track::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    if (!isEnabled()) painter.setOpacity(0.5);
    const double scale = scaleOf(font());
    QPointF knob(pixelAt(sliderPosition()), height() / 2.0);
    if (distribution_) {
        knob.setY(paintDistribution(painter, *distribution_,
                                    {.room = way(), .scale = scale_, .knob = knob.x(), .pixelOf = [this](double value) {
                                         return pixelOf(value);
                                     }}));
    } else {
        const QRectF groove(0, knob.y() - 2 * scale, width(), 4 * scale);
        fillRounded(painter, groove, 2 * scale, colours().mute);
        fillRounded(painter, {groove.topLeft(), QPointF(knob.x(), groove.bottom())}, 2 * scale, colours().accent);
    }
    drawKnob(painter, knob, scale);
    if (hasKeyboardFocus(*this))
        drawFocusRing(painter, {knob - QPointF(9, 9) * scale, QSizeF(18, 18) * scale}, 9 * scale);
}

void Track::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::RightButton) return event->ignore();
    // A press on the knob takes hold of it, and leaves the value as it is.
    const double fromKnob = pixelAt(sliderPosition()) - event->position().x();
    const bool isOnKnob = std::abs(fromKnob) <= 7 * scaleOf(font());
    grip_ = isOnKnob ? fromKnob : 0;
    setSliderDown(true);
    if (!isOnKnob) mouseMoveEvent(event);
}

void Track::mouseMoveEvent(QMouseEvent* event) {
    if (!isSliderDown()) return;
    const double share = std::clamp((event->position().x() + grip_ - way().left()) / way().width(), 0.0, 1.0);
    const int step = maximum() - minimum() > 10 * way().width() ? singleStep() : 1;
    setSliderPosition(step * qRound(std::lerp<double>(minimum(), maximum(), share) / step));
}

void Track::wheelEvent(QWheelEvent* event) { hasFocus() ? QSlider::wheelEvent(event) : event->ignore(); }

}  // namespace burstlens
