#pragma once

#include "app/inspections/result.h"
#include "app/window/tabs/tab.h"
#include "widgets/controls/labels.h"
#include "widgets/controls/result_card.h"

namespace burstlens::window {

/// The MIB, the constellation, the channel's response, the waveform with its prefixes, and the spectrum.
class OfdmTab : public Tab {
public:
    explicit OfdmTab(const TabParts& parts);

private:
    void fillAnswer(const inspections::Result& result, Answer& answer) const override;
    void refreshOthers() override;

    FactList* mib_;
};

}  // namespace burstlens::window
