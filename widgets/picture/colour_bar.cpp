#include "widgets/picture/colour_bar.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFont>
#include <QPainter>
#include <QVariant>
#include <algorithm>
#include <cmath>

#include "widgets/controls/controls.h"
#include "widgets/look/numbers.h"
#include "widgets/look/painting.h"
#include "widgets/look/theme.h"

namespace burstlens {
namespace {

constexpr int barPadding = 8;
constexpr double histogramHeight = 18;
constexpr double binPitch = 4;

}  // namespace

QImage ColourScale::rampOf(std::span<const QRgb> colours) {
    QImage ramp(static_cast<int>(colours.size()), 1, QImage::Format_RGB32);
    std::ranges::copy(colours, reinterpret_cast<QRgb*>(ramp.bits()));
    return ramp;
}

Tag ColourScale::tag(double scale) const {
    return {.parts = {{.kind = TagPart::Kind::Strong, .text = quantity},
                      {.text = numberText(low), .startsGroup = true},
                      {.kind = TagPart::Kind::Ramp, .width = 112 * scale, .ramp = ramp},
                      {.text = ((low < 0 && high > 0 ? "+" : "") + numberText(high) + ' ' + unit).trimmed()}}};
}

ColourBar::ColourBar(QWidget* parent)
    : QWidget(parent),
      maps_(makeList("colour-map", tr("Colour map"))),
      low_(new NumberBox("lower-limit", tr("Lower colour limit"))),
      high_(new NumberBox("upper-limit", tr("Upper colour limit"))) {
    setObjectName("colour-bar");
    setAccessibleName(tr("Colour bar"));
    setToolTip(tr("Drag or type the limits. A double click fits them to the view (Ctrl+T)"));
    setAttribute(Qt::WA_NoMousePropagation);
    setFixedSize(324, 70);
    setFont(textFont(12));
    maps_->setParent(this);
    maps_->setProperty("quiet", true);
    connect(maps_, &QComboBox::textActivated, this, &ColourBar::mapChosen);
    for (NumberBox* box : {low_, high_}) {
        box->setParent(this);
        box->showRoughly();
        box->fitTo("−0.000", 56);
        connect(box, &QDoubleSpinBox::valueChanged, this,
                [this, box](double value) { takeLimit(box == low_ ? Knob::Low : Knob::High, value); });
    }
    hide();
}

void ColourBar::layOut() {
    maps_->setGeometry(width() - 100, 4, 98, 22);
    low_->move(barPadding, height() - barPadding - low_->height());
    high_->move(width() - barPadding - high_->width(), low_->y());
}

void ColourBar::setScale(const ColourScale& scale) {
    // A frame may be older than the knob that is being dragged.
    if (scale == scale_ || held_ != Knob::None) return;
    if (scale.quantity != scale_.quantity) values_.clear();
    scale_ = scale;
    low_->showValue(scale.low);
    high_->showValue(scale.high);
    high_->setSigned(scale.low < 0);
    for (NumberBox* box : {low_, high_}) box->setSingleStep((scale.high - scale.low) / 50);
    fitAxis();
}

void ColourBar::setMaps(const QStringList& names, const QString& chosen) {
    QList<std::pair<QString, QVariant>> items;
    for (const QString& name : names) items.emplace_back(name, name);
    setItems(*maps_, items, chosen);
}

void ColourBar::setValues(std::vector<float> values) {
    values_ = std::move(values);
    if (held_ == Knob::None) fitAxis();
}

void ColourBar::fitAxis() {
    const std::size_t outliers = values_.size() / 500;
    axisLow_ = values_.empty() ? scale_.low : std::min<double>(scale_.low, values_[outliers]);
    axisHigh_ = values_.empty() ? scale_.high : std::max<double>(scale_.high, values_[values_.size() - 1 - outliers]);
    // Far values must not press the two knobs together.
    const double reach = 6 * (scale_.high - scale_.low);
    axisLow_ = std::max(axisLow_, scale_.low - reach);
    axisHigh_ = std::min(axisHigh_, scale_.high + reach);
    layOut();
    update();
}

QRectF ColourBar::rampRect() const {
    const double left = low_->geometry().right() + 13;
    return {left, height() - barPadding - 14.0, high_->x() - 12 - left, 8};
}

QPointF ColourBar::placeOf(double value) const {
    const QRectF ramp = rampRect();
    return {ramp.left() + ramp.width() * (value - axisLow_) / (axisHigh_ - axisLow_), ramp.center().y()};
}

void ColourBar::takeLimit(Knob knob, double value) {
    ColourScale next = scale_;
    (knob == Knob::Low ? next.low : next.high) = value;
    // A typed limit beyond the other one takes that along, so that they can be typed in either order.
    const double span = std::max(scale_.high - scale_.low, 1e-5 * std::abs(value));
    if (next.high - next.low <= 1e-6 * std::abs(value))
        (knob == Knob::Low ? next.high : next.low) = knob == Knob::Low ? value + span : value - span;
    scale_ = next;
    low_->showValue(next.low);
    high_->showValue(next.high);
    held_ == Knob::None ? fitAxis() : update();
    emit limitsEdited(next.low, next.high);
}

void ColourBar::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton ||
        !rampRect().adjusted(-10, -histogramHeight, 10, 10).contains(event->position()))
        return;
    held_ = event->position().x() < placeOf(std::midpoint(scale_.low, scale_.high)).x() ? Knob::Low : Knob::High;
}

void ColourBar::mouseMoveEvent(QMouseEvent* event) {
    if (held_ == Knob::None) return;
    const double span = axisHigh_ - axisLow_;
    const double step = std::pow(10.0, std::floor(std::log10(span / 50)));
    const double share = std::clamp((event->position().x() - rampRect().left()) / rampRect().width(), 0.0, 1.0);
    const double value = step * std::round((axisLow_ + share * span) / step);
    takeLimit(held_, held_ == Knob::Low ? std::min(value, scale_.high - step) : std::max(value, scale_.low + step));
}

void ColourBar::mouseReleaseEvent(QMouseEvent*) { held_ = Knob::None; }

void ColourBar::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    fillRounded(painter, rect(), controlRadius, colours().panel, colours().mute);
    QRectF head(barPadding + 2, 4, maps_->x() - barPadding, 22);
    head.setLeft(head.left() + 8 +
                 drawLine(painter, head, scale_.quantity, textFont(12, QFont::DemiBold), colours().text));
    drawLine(painter, head, scale_.note.isEmpty() ? scale_.unit : scale_.unit + " · " + scale_.note, textFont(12),
             colours().dim);
    if (scale_.ramp.isNull() || !(axisHigh_ > axisLow_)) return;

    const QRectF ramp = rampRect();
    std::vector<double> counts(static_cast<std::size_t>(std::max(1.0, ramp.width() / binPitch)));
    const auto bins = static_cast<double>(counts.size());
    const auto rankOf = [&](std::size_t bin) {
        return std::ranges::lower_bound(
            values_, std::lerp(axisLow_, axisHigh_ + 1e-6 * (axisHigh_ - axisLow_), static_cast<double>(bin) / bins));
    };
    for (std::size_t bin = 0; bin < counts.size(); ++bin)
        counts[bin] = static_cast<double>(rankOf(bin + 1) - rankOf(bin));
    const double peak = std::max(1.0, std::ranges::max(counts));
    for (std::size_t bin = 0; bin < counts.size(); ++bin) {
        const double height = std::ceil(histogramHeight * counts[bin] / peak);
        painter.fillRect(QRectF(std::round(ramp.left() + static_cast<double>(bin) * ramp.width() / bins),
                                ramp.top() - 2 - height, binPitch - 1, height),
                         colours().edge);
    }

    const QPointF low = placeOf(scale_.low);
    const QPointF high = placeOf(scale_.high);
    painter.fillRect(QRectF(ramp.topLeft(), QPointF(low.x() + 1, ramp.bottom())), scale_.ramp.pixelColor(0, 0));
    painter.fillRect(QRectF(QPointF(high.x() - 1, ramp.top()), ramp.bottomRight()),
                     scale_.ramp.pixelColor(scale_.ramp.width() - 1, 0));
    painter.drawImage(QRectF(low.x(), ramp.top(), high.x() - low.x(), ramp.height()), scale_.ramp);
    drawKnob(painter, low);
    drawKnob(painter, high);
}

}  // namespace burstlens
