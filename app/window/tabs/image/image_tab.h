#pragma once

#include "app/inspections/result.h"
#include "app/window/tabs/tab.h"
#include "app/window/tabs/table_view.h"
#include "widgets/controls/result_card.h"

namespace burstlens::window {

/// The histogram, and the statistics of each band.
class ImageTab : public Tab {
public:
    explicit ImageTab(const TabParts& parts);

private:
    void fillAnswer(const inspections::Result& result, Answer& answer) const override;
    void refreshOthers() override { table_->setTable(resultTable()); }

    TableView* table_;
};

}  // namespace burstlens::window
