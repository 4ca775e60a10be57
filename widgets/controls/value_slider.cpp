#include "widgets/controls/value_slider.h"

#include <QDoubleSpinBox>
#include <QLabel>
#include <QSizePolicy>
#include <QVBoxLayout>
#include <algorithm>
#include <cmath>

#include "widgets/controls/controls.h"

namespace burstlens {
namespace {

void layOutSlider(QWidget& row, const QString& label, const QList<QWidget*>& fields, Track* track) {
    auto* name = new QLabel(label);
    name->setTextFormat(Qt::PlainText);
    auto* layout = new QVBoxLayout(&row);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(lineUp(Qt::Horizontal, QList<QWidget*>{name} + fields, 0, 4));
    layout->addWidget(track);
    row.setFocusProxy(track);
    row.setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

}  // namespace

ValueSlider::ValueSlider(const QString& name, const QString& label, SliderScale scale, const QString& unit)
    : track_(new Track(name, label)), box_(new NumberBox(name + "-box", tr("%1, typed").arg(label))) {
    box_->setUnit(unit);
    setScale(scale);
    layOutSlider(*this, label, {box_}, track_);
    const auto take = [this](double value) {
        setValue(value);
        emit edited(value);
    };
    connect(track_, &Track::moved, this, take);
    connect(box_, &QDoubleSpinBox::valueChanged, this, take);
    connect(track_, &Track::resetWanted, this, &ValueSlider::resetWanted);
}

void ValueSlider::setScale(SliderScale scale) {
    const QSignalBlocker quiet(box_);
    scale_ = scale;
    track_->setScale(scale);
    box_->setDecimals(scale.decimals);
    box_->setRange(scale.minimum, scale.maximum);
    box_->setSingleStep(std::pow(10.0, -scale.decimals));
    box_->setSpecialValueText(scale.lowest);
    box_->fitTo(box_->textFromValue(scale.first() < 0 ? -scale.last() : scale.last()), 64);
}

void ValueSlider::addButton(QWidget* button) {
    button->setFixedSize(24, 24);
    static_cast<QBoxLayout*>(box_->parentWidget()->layout())->insertWidget(1, button);
}

void ValueSlider::setValue(double value) {
    track_->showValue(value);
    box_->showValue(scale_.lowest != nullptr && value < 0 ? scale_.minimum : value);
}

SizeSlider::SizeSlider(const QString& name, const QString& label, SliderScale scale, const QString& unit)
    : track_(new Track(name, label)),
      lines_(new NumberBox(name + "-lines", tr("%1, lines").arg(label))),
      samples_(new NumberBox(name + "-samples", tr("%1, samples").arg(label))) {
    track_->setScale(scale);
    samples_->setUnit(unit);
    for (NumberBox* box : {lines_, samples_}) {
        box->setDecimals(0);
        box->setRange(scale.minimum, scale.maximum);
        box->fitTo("00", 0);
        box->setToolTip(box->accessibleName());
        connect(box, &QDoubleSpinBox::valueChanged, this, [this] {
            linesPerSample_ = lines_->value() / samples_->value();
            emit edited(qRound(lines_->value()), qRound(samples_->value()));
        });
    }
    layOutSlider(*this, label, {lines_, new QLabel("×"), samples_}, track_);
    connect(track_, &Track::moved, this, &SizeSlider::slide);
    connect(track_, &Track::resetWanted, this, &SizeSlider::resetWanted);
}

void SizeSlider::setValue(int lines, int samples) {
    if (lines != lines_->value() || samples != samples_->value()) linesPerSample_ = 1.0 * lines / samples;
    lines_->showValue(lines);
    samples_->showValue(samples);
    track_->showValue(std::max(lines, samples));
}

void SizeSlider::slide(double longerSide) {
    lines_->showValue(std::round(longerSide * std::min(1.0, linesPerSample_)));
    samples_->showValue(std::round(longerSide / std::max(1.0, linesPerSample_)));
    emit edited(qRound(lines_->value()), qRound(samples_->value()));
}

}  // namespace burstlens
