#pragma once

#include "app/window/tabs/tab.h"

namespace burstlens {

class Plot;

/// The histogram, whose line sets the threshold.
class CoherenceTab : public Tab {
public:
    explicit CoherenceTab(Document& document);
    void refresh() override;

private:
    Plot* histogram_;
};

}  // namespace burstlens
