#pragma once

#include "app/window/tabs/tab.h"

namespace burstlens::window {

/// The histogram, whose line sets the threshold.
class CoherenceTab : public Tab {
public:
    CoherenceTab(Document& document, LayerView& picture);
    void refresh() override;

private:
    Plot* histogram_;
};

}  // namespace burstlens::window
