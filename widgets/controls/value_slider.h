#pragma once

#include <QWidget>

#include "widgets/controls/number_box.h"
#include "widgets/controls/slider_scale.h"
#include "widgets/controls/track.h"

namespace burstlens {

/// A label, a box for the exact number, and a slider under them.
class ValueSlider : public QWidget {
    Q_OBJECT

public:
    /// `name` goes to the slider, and with "-box" to the box.
    ValueSlider(const QString& name, const QString& label, SliderScale scale, const QString& unit = {});

    /// These emit nothing.
    void setScale(SliderScale scale);
    void setValue(double value);

    /// It goes before the box.
    void addButton(QWidget* button);

    Track& track() const { return *track_; }

signals:
    void edited(double value);
    void resetWanted();

private:
    SliderScale scale_;
    Track* track_;
    NumberBox* box_;
};

/// The same for lines × samples. The slider moves both and keeps their ratio, and each has a box of its own.
class SizeSlider : public QWidget {
    Q_OBJECT

public:
    /// The boxes' names end in "-lines" and "-samples".
    SizeSlider(const QString& name, const QString& label, SliderScale scale, const QString& unit = {});

    /// Emits nothing.
    void setValue(int lines, int samples);

signals:
    void edited(int lines, int samples);
    void resetWanted();

private:
    void slide(double longerSide);

    Track* track_;
    NumberBox* lines_;
    NumberBox* samples_;
    double linesPerSample_ = 1;  ///< As it was before the slider moved, so that rounding never adds up.
};

}  // namespace burstlens
