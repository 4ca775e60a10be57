#pragma once

#include <QString>

#include "app/inspections/parameters.h"
#include "app/inspections/result.h"
#include "app/window/tabs/tab.h"
#include "widgets/controls/result_card.h"

namespace burstlens::window {

/// The range and the azimuth spectra.
class SpectrumTab : public Tab {
public:
    explicit SpectrumTab(const TabParts& parts);

    QString labelOf(const inspections::Parameter& parameter) const override;

private:
    void fillAnswer(const inspections::Result& result, Answer& answer) const override;
    void refreshOthers() override;
};

}  // namespace burstlens::window
