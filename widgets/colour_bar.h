#pragma once

#include <QImage>
#include <QWidget>
#include <span>

namespace burstlens {

/// A vertical scale of colours with its ticks and its caption.
class ColourBar : public QWidget {
public:
    explicit ColourBar(QWidget* parent = nullptr);

    /// The colours run from `low` to `high`.
    void setScale(std::span<const QRgb> colours, double low, double high, const QString& caption);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent*) override;

private:
    QImage ramp_;
    double low_ = 0;
    double high_ = 1;
    QString caption_;
};

}  // namespace burstlens
