#pragma once

#include <array>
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

/// One match's two patches, the ratios' histogram, and by how much the matches miss the homography.
class MatchTab : public Tab {
public:
    explicit MatchTab(const TabParts& parts);

    std::optional<Distribution> distribution(const inspections::Parameter& parameter) const override;
    void clicked(QPointF scenePoint) override;

private:
    void fillAnswer(const inspections::Result& result, Answer& answer) const override;
    void refreshOthers() override;
    /// Doubles each limit that has cut the keypoints.
    void raiseLimits() const;

    std::array<PatchView*, 2> patches_;
    FactList* facts_;
    Card* selected_ = nullptr;
};

}  // namespace burstlens::window
