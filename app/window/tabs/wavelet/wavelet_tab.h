#pragma once

#include <QComboBox>
#include "app/window/table_view.h"
#include "app/window/tabs/tab.h"
#include "gpu/wavelet/wavelet.h"
#include "widgets/value_slider.h"

namespace burstlens {

/// The bands' table, and one band's histogram, threshold and gain.
class WaveletTab : public Tab {
public:
    WaveletTab(Document& document, LayerView& picture);
    void refresh() override;
    void clicked(QPointF scenePoint) override;

private:
    /// Null without a result.
    const WaveletBand* band() const;
    void edit(const std::string& parameter, double value);

    TableView* table_;
    Plot* histogram_;
    QComboBox* scope_;
    ValueSlider* threshold_;
    ValueSlider* gain_;
    double peak_ = 0;
};

}  // namespace burstlens
