#pragma once

#include <QComboBox>
#include "app/inspections/wavelet/findings.h"
#include "app/window/table_view.h"
#include "app/window/tabs/tab.h"
#include "widgets/value_slider.h"

namespace burstlens::window {

/// The bands' table, and one band's histogram, threshold and gain.
class WaveletTab : public Tab {
public:
    WaveletTab(Document& document, LayerView& picture);
    void refresh() override;
    void clicked(QPointF scenePoint) override;

private:
    /// Sets the thresholds or the gains of the chosen scope. `neutral` is the value that changes nothing.
    void setForScope(inspections::BandValues inspections::WaveletSettings::*member, double value, double neutral);
    void showBand(const std::string& name);
    /// Chooses a scope that the sliders' values are true of, if they were set from elsewhere.
    void listScopes(const inspections::WaveletFindings& found);

    TableView* table_;
    Plot* histogram_;
    QComboBox* scope_;
    ValueSlider* threshold_;
    ValueSlider* gain_;
    double peak_ = 0;
    std::string knownValues_;  ///< The thresholds and gains that the scope was last chosen for.
};

}  // namespace burstlens::window
