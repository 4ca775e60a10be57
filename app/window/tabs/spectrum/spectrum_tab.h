#pragma once

#include "app/window/tabs/tab.h"

namespace burstlens::window {

/// The range and the azimuth spectra.
class SpectrumTab : public Tab {
public:
    SpectrumTab(Document& document, LayerView& picture);
    void refresh() override;

private:
    Plot* range_;
    Plot* azimuth_;
};

}  // namespace burstlens::window
