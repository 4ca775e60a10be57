#pragma once

#include "app/inspections/result.h"
#include "app/window/tabs/tab.h"
#include "widgets/controls/result_card.h"

namespace burstlens::window {

/// The waveform with its prefixes, the spectrum and the constellation.
class OfdmTab : public Tab {
public:
    explicit OfdmTab(const TabParts& parts);

private:
    void fillAnswer(const inspections::Result& result, Answer& answer) const override;
};

}  // namespace burstlens::window
