#pragma once

#include <QWidget>

#include "app/window/gallery/gallery_model.h"
#include "widgets/controls/value_slider.h"

class QVBoxLayout;

namespace burstlens::window {

/// One measure's limit, as a slider over the histogram of the item's group.
class LimitPanel : public QWidget {
    Q_OBJECT

public:
    LimitPanel();

    void showSpread(const qa::Spread& spread, double own);
    bool isDragged() const { return slider_ != nullptr && slider_->track().isSliderDown(); }

signals:
    /// None for the limit that the check finds by itself.
    void limitChosen(const std::string& measure, std::optional<double> limit);
    void dragEnded();

private:
    QVBoxLayout* column_;
    ValueSlider* slider_ = nullptr;
    const qa::Measure* measure_ = nullptr;
    double axisEnd_ = 1;
};

/// The item's measures, each over a small histogram of its group. A click chooses one.
class MeasureRows : public QWidget {
    Q_OBJECT

public:
    MeasureRows();

    void showMeasures(const qa::QaItem& item, const std::vector<qa::Spread>& spreads);

signals:
    void chosen(const std::string& measure);

private:
    class Row;

    std::vector<Row*> rows_;  ///< One for each of all measures.
};

}  // namespace burstlens::window
