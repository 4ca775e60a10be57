#pragma once

#include <optional>

#include "app/inspections/parameters.h"
#include "app/inspections/result.h"
#include "app/window/picture/annotations.h"
#include "app/window/tabs/tab.h"
#include "app/window/tabs/table_view.h"
#include "widgets/controls/result_card.h"
#include "widgets/controls/track.h"

namespace burstlens::window {

class EsdTab : public Tab {
public:
    explicit EsdTab(const TabParts& parts);

    std::optional<Distribution> distribution(const inspections::Parameter& parameter) const override;

private:
    void fillAnswer(const inspections::Result& result, Answer& answer) const override;
    void refreshOthers() override;

    TableView* table_;
    /// The sweep's errors come with the details. They hold at any threshold, for as long as the sums are the same.
    inspections::Curve sweepErrors_;
    std::weak_ptr<const void> errorsAreOf_;
};

/// The overlaps with their seams, or on the interferogram the bursts with the steps between them.
Annotations annotateOverlaps(const Annotated& subject);

}  // namespace burstlens::window
