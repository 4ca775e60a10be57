#pragma once

#include "app/window/tabs/tab.h"

namespace burstlens::window {

/// The waveform with its prefixes, the spectrum and the constellation.
class OfdmTab : public Tab {
public:
    OfdmTab(Document& document, LayerView& picture);
    void refresh() override;

private:
    Plot* waveform_;
    Plot* spectrum_;
    Plot* constellation_;
};

}  // namespace burstlens::window
