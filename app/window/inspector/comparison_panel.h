#pragma once

#include <QWidget>

#include "app/window/document.h"
#include "app/window/pin.h"
#include "app/window/tabs/tab.h"
#include "widgets/controls/labels.h"

namespace burstlens::window {

/// The settings and findings in which the pinned result differs from the present one.
class ComparisonPanel : public QWidget {
public:
    ComparisonPanel(Document& document, Pin& pin);

    /// Returns a note of how many settings differ. There must be a pin.
    QString compare(const Tab& tab);

private:
    FactList::Rows differingSettings(const Tab& tab) const;

    Document& document_;
    Pin& pin_;
    FactList* rows_;
};

}  // namespace burstlens::window
