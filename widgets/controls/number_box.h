#pragma once

#include <QDoubleSpinBox>
#include <QEvent>
#include <QPaintEvent>
#include <QString>
#include <QValidator>
#include <QWheelEvent>

namespace burstlens {

/// A field for one number, with its unit dim beside it. A number beyond its limits is taken as the limit.
class NumberBox : public QDoubleSpinBox {
public:
    NumberBox(const QString& name, const QString& label);

    void setUnit(const QString& unit);
    /// Shows three significant digits of a number of any size, in place of fixed decimals.
    void showRoughly();
    /// Whether a rough number above zero shows its plus.
    void setSigned(bool isSigned);
    /// Wide enough for a text, and at least `least` wide.
    void fitTo(const QString& widest, int least);
    /// Emits nothing, and leaves what is being typed unless the value is new.
    void showValue(double value);

    QString textFromValue(double value) const override;

protected:
    double valueFromText(const QString& text) const override;
    QValidator::State validate(QString& text, int& position) const override;
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent*) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void fit();

    QString unit_;
    QString widest_;
    int leastWidth_ = 64;
    bool isRough_ = false;
    bool isSigned_ = false;
};

}  // namespace burstlens
