#pragma once

#include "app/inspections/result.h"
#include "app/window/picture/annotations.h"
#include "app/window/tabs/tab.h"
#include "widgets/controls/result_card.h"

namespace burstlens::window {

/// The kernel, and the values along a line before and after.
class BlurTab : public Tab {
public:
    explicit BlurTab(const TabParts& parts);

private:
    void fillAnswer(const inspections::Result& result, Answer& answer) const override;
};

/// The line of the profile, unless the user drew it.
Annotations annotateProfile(const Annotated& subject);

}  // namespace burstlens::window
