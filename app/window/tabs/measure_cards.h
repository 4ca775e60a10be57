#pragma once

#include <QList>
#include <QObject>
#include <vector>

#include "app/inspections/measure.h"
#include "app/window/document.h"
#include "app/window/picture/layer_view.h"
#include "app/window/tabs/tab.h"
#include "app/window/workers.h"
#include "widgets/controls/button.h"
#include "widgets/controls/labels.h"
#include "widgets/plot/card.h"
#include "widgets/plot/plot.h"

namespace burstlens::window {

/// The statistics and histogram of a drawn region, and the profile along a drawn line, of the layer on screen. Each
/// card is wanted only while its shape is there.
class MeasureCards : public QObject {
public:
    MeasureCards(const TabParts& parts, Workers& workers);

    const QList<Card*>& cards() const { return cards_; }
    /// It is empty while nothing is drawn.
    const inspections::LayerMeasurement& measurement() const { return measurement_; }

private:
    void limitEsd();
    void clear(std::vector<Point> inspections::MeasureSettings::*shape);
    void measure();
    void showMeasurement(const inspections::LayerMeasurement& measurement);
    void markAlongLine(double distance);

    Document& document_;
    Workers& workers_;
    LayerView& picture_;
    Button* limit_;
    FactList* facts_;
    Plot* histogram_;
    Plot* profile_;
    QList<Card*> cards_;
    inspections::LayerMeasurement measurement_;
};

}  // namespace burstlens::window
