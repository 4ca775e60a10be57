#pragma once

#include "app/window/table_view.h"
#include "app/window/tabs/tab.h"

namespace burstlens::window {

/// The shift by overlap, by threshold and along range, the phase histogram and the table.
class EsdTab : public Tab {
public:
    EsdTab(Document& document, LayerView& picture);
    void refresh() override;
    QList<SceneOutline> outlines(const inspections::Input& input) const override;

private:
    Plot* overlaps_;
    Plot* sweep_;
    Plot* phase_;
    Plot* range_;
    TableView* table_;
};

}  // namespace burstlens::window
