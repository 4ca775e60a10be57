#pragma once

#include <QWidget>
#include <functional>
#include <optional>
#include <string>

#include "app/inspections/parameters.h"
#include "app/inspections/result.h"
#include "app/inspections/wavelet/band_values.h"
#include "app/inspections/wavelet/findings.h"
#include "app/inspections/wavelet/settings.h"
#include "app/window/tabs/tab.h"
#include "app/window/tabs/table_view.h"
#include "widgets/controls/result_card.h"

namespace burstlens::window {

/// The bands that the threshold and the gain are set for, from the widest to the narrowest.
enum class BandScope { AllDetails, OneKind, OneLevel, OneBand };

/// The bands' table, one band's histogram, threshold and gain, the denoising, and PSNR against rate.
class WaveletTab : public Tab {
public:
    explicit WaveletTab(const TabParts& parts);

    QWidget* makeControl(const inspections::Parameter& parameter) override;
    void clicked(QPointF scenePoint) override;

private:
    void fillAnswer(const inspections::Result& result, Answer& answer) const override;
    void refreshOthers() override;
    QWidget* makeThresholdSlider(const QString& label);
    QWidget* makeGainSlider(const QString& label);
    QWidget* makeScopeList(const QString& label);
    QWidget* makeStepSlider(const QString& label);
    /// Calls `show` now, and whenever the findings or the scope are new, for as long as the control lives.
    void follow(
        QWidget* control,
        const std::function<void(const inspections::WaveletFindings&, const inspections::WaveletSettings&)>& show);

    /// Sets the thresholds or the gains of the chosen scope. `neutral` is the value that changes nothing.
    void setForScope(inspections::BandValues inspections::WaveletSettings::*member, double value, double neutral);
    void showBand(const std::string& name);
    void setStep(double step);

    TableView* table_;
    /// Those that the plot shows. They outlast a result whose own are still to come, so that a drag goes on.
    std::optional<inspections::RateCurves> rateCurves_;
    BandScope scope_ = BandScope::AllDetails;
    std::string knownValues_;  ///< The thresholds and gains that the scope was last chosen for.
};

}  // namespace burstlens::window
