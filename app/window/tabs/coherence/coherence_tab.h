#pragma once

#include <optional>

#include "app/inspections/parameters.h"
#include "app/inspections/result.h"
#include "app/window/tabs/tab.h"
#include "widgets/controls/result_card.h"
#include "widgets/controls/track.h"

namespace burstlens::window {

class CoherenceTab : public Tab {
public:
    explicit CoherenceTab(const TabParts& parts);

    std::optional<Distribution> distribution(const inspections::Parameter& parameter) const override;

private:
    void fillAnswer(const inspections::Result& result, Answer& answer) const override;
};

}  // namespace burstlens::window
