#pragma once

#include <QMouseEvent>
#include <QPaintEvent>
#include <QSlider>
#include <QString>
#include <QWheelEvent>
#include <optional>
#include <vector>

#include "widgets/controls/slider_scale.h"

namespace burstlens {

/// What a threshold cuts, to draw on its slider.
struct Distribution {
    struct Mark {
        double at = 0;
        QString name;
        bool isPin = false;  ///< A solid line with a head, and not a dashed one.
    };

    /// How a result depends on the threshold. It is drawn above the bars.
    struct Sweep {
        QString title;
        std::vector<double> x;
        std::vector<double> y;      ///< NaN leaves a gap.
        std::vector<double> bandX;  ///< A band lies around the curve, between these two.
        std::vector<double> bandLow;
        std::vector<double> bandHigh;
        double low = 0;  ///< The ends of its axis.
        double high = 1;
    };

    std::vector<double> x;  ///< It rises.
    std::vector<double> heights;
    bool keepsAbove = true;
    QString barsTitle;
    QString kept;  ///< Beside the threshold's line.
    std::vector<Mark> marks;
    std::optional<Sweep> sweep;
    bool cutsFaults = false;  ///< The side that is cut stands out, in the colours of a failure.
};

/// A slider that jumps to the pointer. With a distribution, its track is that histogram.
class Track : public QSlider {
    Q_OBJECT

public:
    Track(const QString& name, const QString& label);

    /// These emit nothing.
    void setScale(SliderScale scale);
    void showValue(double value);

    void setDistribution(std::optional<Distribution> distribution);
    /// From now on it is a plain slider, whatever it is given.
    void hideDistribution();
    const std::optional<Distribution>& distribution() const { return distribution_; }

    /// Where a value lies in the widget.
    double pixelOf(double value) const;
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

signals:
    void moved(double value);
    /// After a double click.
    void resetWanted();

protected:
    void paintEvent(QPaintEvent*) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent*) override { setSliderDown(false); }
    void mouseDoubleClickEvent(QMouseEvent*) override { emit resetWanted(); }
    void wheelEvent(QWheelEvent* event) override;

private:
    /// From one end of the knob's way to the other.
    QRectF way() const;
    double pixelAt(double position) const;

    SliderScale scale_;
    std::optional<Distribution> distribution_;
    bool isPlain_ = false;
    double grip_ = 0;  ///< From the pointer to the knob's middle, while it is dragged.
};

}  // namespace burstlens
