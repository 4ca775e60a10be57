#pragma once

#include <optional>

#include "app/inspections/parameters.h"
#include "app/inspections/result.h"
#include "app/window/tabs/keypoints/patch_view.h"
#include "app/window/tabs/tab.h"
#include "widgets/controls/labels.h"
#include "widgets/controls/result_card.h"
#include "widgets/controls/track.h"
#include "widgets/plot/card.h"

namespace burstlens::window {

/// The counts by octave and by response, and one keypoint's patch and descriptor.
class KeypointsTab : public Tab {
public:
    explicit KeypointsTab(const TabParts& parts);

    std::optional<Distribution> distribution(const inspections::Parameter& parameter) const override;
    void clicked(QPointF scenePoint) override;

private:
    void fillAnswer(const inspections::Result& result, Answer& answer) const override;
    void refreshOthers() override;
    void setThreshold(double threshold);

    PatchView* patch_;
    FactList* facts_;
    Card* selected_ = nullptr;
};

}  // namespace burstlens::window
