#include "widgets/value_slider.h"

#include <QBoxLayout>
#include <QDoubleSpinBox>
#include <QSlider>
#include <cmath>

namespace burstlens {

ValueSlider::ValueSlider(const QString& name, double minimum, double maximum, int decimals, QWidget* parent)
    : QWidget(parent),
      stepsPerUnit_(std::pow(10.0, decimals)),
      slider_(new QSlider(Qt::Horizontal)),
      box_(new QDoubleSpinBox) {
    slider_->setObjectName(name);
    slider_->setAccessibleName(name);
    slider_->setRange(qRound(minimum * stepsPerUnit_), qRound(maximum * stepsPerUnit_));
    slider_->setSingleStep(decimals > 2 ? qRound(stepsPerUnit_ / 100) : 1);
    slider_->setPageStep(std::max(2, (slider_->maximum() - slider_->minimum()) / 20));
    box_->setAccessibleName(name);
    box_->setLocale(QLocale::c());
    box_->setDecimals(decimals);
    box_->setRange(minimum, maximum);
    box_->setSingleStep(1 / stepsPerUnit_);
    box_->setKeyboardTracking(false);
    box_->setAlignment(Qt::AlignRight);
    box_->setFixedWidth(fontMetrics().horizontalAdvance("0.000") + 30);
    setFocusProxy(slider_);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(slider_, 1);
    layout->addWidget(box_);
    const auto take = [this](double value) {
        setValue(value);
        emit edited(value);
    };
    connect(slider_, &QSlider::valueChanged, this, [this, take](int step) { take(step / stepsPerUnit_); });
    connect(box_, &QDoubleSpinBox::valueChanged, this, take);
}

void ValueSlider::setValue(double value) {
    const QSignalBlocker quietSlider(slider_);
    const QSignalBlocker quietBox(box_);
    slider_->setValue(qRound(value * stepsPerUnit_));
    box_->setValue(value);
}

}  // namespace burstlens
