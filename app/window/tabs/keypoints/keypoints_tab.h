#pragma once

#include "app/window/tabs/tab.h"
#include "widgets/labels.h"

namespace burstlens::window {

/// The circles, the responses' histogram with the threshold, and one keypoint's patch and descriptor.
class KeypointsTab : public Tab {
public:
    KeypointsTab(Document& document, LayerView& picture);
    void refresh() override;
    MarkOverlay::Source marks(const inspections::Result& result,
                              const inspections::Parameters& parameters) const override;
    void clicked(QPointF scenePoint) override;

private:
    bool showsKeypoints() const { return picture().shownLayer().id == "keypoints"; }
    void setThreshold(double threshold);
    void showPicked();

    Plot* responses_;
    QLabel* patch_;
    FactList* facts_;
    Plot* descriptor_;
};

}  // namespace burstlens::window
