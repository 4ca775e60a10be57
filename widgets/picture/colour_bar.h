#pragma once

#include <QImage>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QResizeEvent>
#include <QStringList>
#include <QWidget>
#include <span>
#include <vector>

#include "widgets/controls/number_box.h"
#include "widgets/look/tag.h"

class QComboBox;

namespace burstlens {

/// A layer's colours, and the values at their ends.
struct ColourScale {
    QString quantity;
    QString unit;
    QString note;
    QImage ramp;  ///< One pixel high.
    double low = 0;
    double high = 1;

    static QImage rampOf(std::span<const QRgb> colours);
    /// To read and not to change, as on a projector.
    Tag tag(double scale) const;
    bool operator==(const ColourScale&) const = default;
};

/// The colour map's list, and the limits: two boxes, and two knobs on the ramp under the values' histogram.
class ColourBar : public QWidget {
    Q_OBJECT

public:
    explicit ColourBar(QWidget* parent);

    /// These emit nothing.
    void setScale(const ColourScale& scale);
    void setMaps(const QStringList& names, const QString& chosen);
    /// Some of the values in view.
    void setValues(std::vector<float> values);

    const ColourScale& scale() const { return scale_; }
    /// Where a value lies on the ramp, in the widget.
    QPointF placeOf(double value) const;

signals:
    void limitsEdited(double low, double high);
    void mapChosen(const QString& name);
    void fitWanted();

protected:
    void paintEvent(QPaintEvent*) override;
    void resizeEvent(QResizeEvent*) override { layOut(); }
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent*) override;
    void mouseDoubleClickEvent(QMouseEvent*) override { emit fitWanted(); }

private:
    enum class Knob { None, Low, High };

    QRectF rampRect() const;
    void layOut();
    void fitAxis();
    void takeLimit(Knob knob, double value);

    ColourScale scale_;
    std::vector<float> values_;  ///< Sorted.
    double axisLow_ = 0;         ///< The values at the ramp's two ends. They hold the limits and nearly all values.
    double axisHigh_ = 1;
    Knob held_ = Knob::None;
    QComboBox* maps_;
    NumberBox* low_;
    NumberBox* high_;
};

}  // namespace burstlens
