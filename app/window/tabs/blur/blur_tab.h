#pragma once

#include "app/window/tabs/tab.h"

namespace burstlens::window {

/// The kernel, and the values along a line before and after.
class BlurTab : public Tab {
public:
    BlurTab(Document& document, LayerView& picture);
    void refresh() override;
    MarkOverlay::Source marks(const inspections::Result& result,
                              const inspections::Parameters& parameters) const override;

private:
    Plot* kernel_;
    Plot* profile_;
};

}  // namespace burstlens::window
