#include "widgets/value_slider.h"

#include <QBoxLayout>
#include <QDoubleSpinBox>
#include <QKeyEvent>
#include <QSlider>
#include <cmath>

namespace burstlens {
namespace {

constexpr double positionsPerDecade = 40;

/// Whether a key is Ctrl with a letter, other than those that select, cut, copy and paste.
bool isWindowShortcut(const QKeyEvent& key) {
    if (!key.modifiers().testFlag(Qt::ControlModifier) || key.key() < Qt::Key_A || key.key() > Qt::Key_Z) return false;
    return !key.matches(QKeySequence::SelectAll) && !key.matches(QKeySequence::Cut) &&
           !key.matches(QKeySequence::Copy) && !key.matches(QKeySequence::Paste);
}

class NumberBox : public QDoubleSpinBox {
protected:
    /// Qt's box would take Ctrl+Z, Ctrl+E and others as keys for editing its text. This one hands in what has been
    /// typed, and leaves them to the window.
    bool event(QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride || !isWindowShortcut(*static_cast<QKeyEvent*>(event)))
            return QDoubleSpinBox::event(event);
        interpretText();
        event->ignore();
        return true;
    }

    /// Numbers have a point everywhere, as in commands. A keypad's decimal comma types one, and never groups thousands.
    QValidator::State validate(QString& text, int& position) const override {
        return QDoubleSpinBox::validate(text.replace(',', '.'), position);
    }
};

}  // namespace

ValueSlider::ValueSlider(const QString& name, Scale scale, QWidget* parent)
    : QWidget(parent), slider_(new QSlider(Qt::Horizontal)), box_(new NumberBox) {
    slider_->setObjectName(name);
    slider_->setAccessibleName(name);
    box_->setAccessibleName(name);
    box_->setLocale(QLocale::c());
    box_->setKeyboardTracking(false);
    box_->setAlignment(Qt::AlignRight);
    fitBox();
    setScale(scale);
    setFocusProxy(slider_);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(slider_, 1);
    layout->addWidget(box_);
    const auto take = [this](double value) {
        setValue(value);
        emit edited(value);
    };
    connect(slider_, &QSlider::valueChanged, this, [this, take](int position) { take(valueAt(position)); });
    connect(box_, &QDoubleSpinBox::valueChanged, this, take);
}

void ValueSlider::fitBox() { box_->setFixedWidth(fontMetrics().horizontalAdvance("-00000.0") + 26); }

void ValueSlider::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange) fitBox();
    QWidget::changeEvent(event);
}

void ValueSlider::setScale(Scale scale) {
    const QSignalBlocker quietSlider(slider_);
    const QSignalBlocker quietBox(box_);
    scale_ = scale;
    stepsPerUnit_ = std::pow(10.0, scale.decimals);
    slider_->setRange(positionOf(scale.sliderMost > 0 ? std::max(scale.minimum, -scale.sliderMost) : scale.minimum),
                      positionOf(scale.sliderMost > 0 ? scale.sliderMost : scale.maximum));
    slider_->setSingleStep(scale.decimals > 2 && !scale.logarithmic ? qRound(stepsPerUnit_ / 100) : 1);
    slider_->setPageStep(std::max(2, (slider_->maximum() - slider_->minimum()) / 20));
    box_->setDecimals(scale.decimals);
    box_->setRange(scale.minimum, scale.maximum);
    box_->setSingleStep(1 / stepsPerUnit_);
    box_->setSpecialValueText(scale.negative);
}

double ValueSlider::valueAt(int position) const {
    if (!scale_.logarithmic) return position / stepsPerUnit_;
    const double steps = std::pow(10.0, position / positionsPerDecade) - 1;
    const double digit = std::pow(10.0, std::max(0.0, std::floor(std::log10(steps + 1)) - 2));
    return std::clamp(std::round(steps / digit) * digit / stepsPerUnit_, scale_.minimum, scale_.maximum);
}

int ValueSlider::positionOf(double value) const {
    return qRound(scale_.logarithmic ? positionsPerDecade * std::log10(1 + value * stepsPerUnit_)
                                     : std::clamp(value * stepsPerUnit_, -2e9, 2e9));
}

void ValueSlider::setValue(double value) {
    const QSignalBlocker quietSlider(slider_);
    const QSignalBlocker quietBox(box_);
    // Several positions can have one value, and the keys must get past them.
    if (valueAt(slider_->value()) != value) slider_->setValue(positionOf(value));
    if (scale_.negative != nullptr && value < 0) value = scale_.minimum;
    if (box_->value() != value || box_->hasFocus()) box_->setValue(value);
}

}  // namespace burstlens
