#pragma once

#include <QWidget>

class QDoubleSpinBox;
class QSlider;

namespace burstlens {

/// A slider with a box for the exact number.
class ValueSlider : public QWidget {
    Q_OBJECT

public:
    /// `name` goes to the slider, for screen readers and tests.
    ValueSlider(const QString& name, double minimum, double maximum, int decimals, QWidget* parent = nullptr);

    /// Emits nothing.
    void setValue(double value);

signals:
    void edited(double value);

private:
    double stepsPerUnit_;
    QSlider* slider_;
    QDoubleSpinBox* box_;
};

}  // namespace burstlens
