#pragma once

#include "app/window/tabs/tab.h"

namespace burstlens::window {

/// The match lines, the ratios' histogram with the threshold, and by how much the matches miss the homography.
class MatchTab : public Tab {
public:
    MatchTab(Document& document, LayerView& picture);
    void refresh() override;
    MarkOverlay::Source marks(const inspections::Result& result,
                              const inspections::Parameters& parameters) const override;

private:
    Plot* ratios_;
    Plot* misses_;
};

}  // namespace burstlens::window
