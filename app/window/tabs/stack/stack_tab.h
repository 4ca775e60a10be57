#pragma once

#include "app/window/tabs/tab.h"
#include "app/window/tabs/table_view.h"

namespace burstlens::window {

/// The verdict on a stack's dates, and their table. The cards that all tabs share show its pairs.
class StackTab : public Tab {
public:
    explicit StackTab(const TabParts& parts);

private:
    void fillAnswer(const inspections::Result& result, Answer& answer) const override;
    void refreshOthers() override;

    TableView* table_;
};

/// The reference place.
Annotations annotateStack(const Annotated& subject);

}  // namespace burstlens::window
