#pragma once

#include "app/window/tabs/tab.h"

class QTableWidget;

namespace burstlens {

class Plot;

/// The shift by overlap, by threshold and along range, the phase histogram and the table.
class EsdTab : public Tab {
public:
    explicit EsdTab(Document& document);
    void refresh() override;
    QList<SceneOutline> outlines(const Scene& scene) const override;

private:
    void showTable(const Table& table);

    Plot* overlaps_;
    Plot* sweep_;
    Plot* phase_;
    Plot* range_;
    QTableWidget* table_;
};

}  // namespace burstlens
