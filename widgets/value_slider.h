#pragma once

#include <QWidget>

class QDoubleSpinBox;
class QSlider;

namespace burstlens {

/// A slider with a box for the exact number.
class ValueSlider : public QWidget {
    Q_OBJECT

public:
    struct Scale {
        double minimum = 0;
        double maximum = 1;
        int decimals = 0;
        double sliderMost = 0;  ///< The slider's end, if not the maximum.
        bool logarithmic = false;
        const char* negative = nullptr;  ///< The box shows it for any value below 0.
    };

    /// `name` goes to the slider, for screen readers and tests.
    ValueSlider(const QString& name, Scale scale, QWidget* parent = nullptr);

    /// These emit nothing.
    void setScale(Scale scale);
    void setValue(double value);

signals:
    void edited(double value);

protected:
    void changeEvent(QEvent* event) override;

private:
    void fitBox();
    double valueAt(int position) const;
    int positionOf(double value) const;

    Scale scale_;
    double stepsPerUnit_ = 1;
    QSlider* slider_;
    QDoubleSpinBox* box_;
};

}  // namespace burstlens
