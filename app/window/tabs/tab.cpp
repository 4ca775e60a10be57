#include "app/window/tabs/tab.h"

#include <QBoxLayout>
#include <QSplitter>

#include "app/inspections/blur/blur_inspection.h"
#include "app/inspections/coherence/coherence_inspection.h"
#include "app/inspections/esd/esd_inspection.h"
#include "app/inspections/keypoints/keypoints_inspection.h"
#include "app/inspections/keypoints/match_inspection.h"
#include "app/inspections/ofdm/ofdm_inspection.h"
#include "app/inspections/spectrum/spectrum_inspection.h"
#include "app/inspections/wavelet/wavelet_inspection.h"
#include "app/window/tabs/blur/blur_tab.h"
#include "app/window/tabs/coherence/coherence_tab.h"
#include "app/window/tabs/esd/esd_tab.h"
#include "app/window/tabs/keypoints/keypoints_tab.h"
#include "app/window/tabs/keypoints/match_tab.h"
#include "app/window/tabs/ofdm/ofdm_tab.h"
#include "app/window/tabs/spectrum/spectrum_tab.h"
#include "app/window/tabs/wavelet/wavelet_tab.h"

namespace burstlens::window {

void Tab::arrange(const QList<QWidget*>& widgets, const QList<int>& shares) {
    auto* splitter = new QSplitter;
    QList<int> sizes;
    for (QWidget* widget : widgets) splitter->addWidget(widget);
    for (const int share : shares) sizes << 1000 * share;
    splitter->setSizes(sizes);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(splitter);
}

Tab* makeTab(const inspections::Inspection& inspection, Document& document, LayerView& picture) {
    if (&inspection == &inspections::coherenceInspection()) return new CoherenceTab(document, picture);
    if (&inspection == &inspections::esdInspection()) return new EsdTab(document, picture);
    if (&inspection == &inspections::keypointsInspection()) return new KeypointsTab(document, picture);
    if (&inspection == &inspections::matchInspection()) return new MatchTab(document, picture);
    if (&inspection == &inspections::waveletInspection()) return new WaveletTab(document, picture);
    if (&inspection == &inspections::blurInspection()) return new BlurTab(document, picture);
    if (&inspection == &inspections::spectrumInspection()) return new SpectrumTab(document, picture);
    if (&inspection == &inspections::ofdmInspection()) return new OfdmTab(document, picture);
    throw InvalidArgument("the inspection " + inspection.about().name + " has no tab");
}

double roundDragged(double value) { return parseNumber(roughText(value, 2)).value_or(0); }

PlotContent histogramPlot(const inspections::Curve& curve, const QString& bottom, const QString& left,
                          const std::function<bool(double)>& kept) {
    if (curve.x.empty()) return {};
    PlotContent::Series faint{
        .style = PlotContent::Style::Bars, .ink = PlotContent::Ink::Faint, .x = curve.x, .y = curve.y};
    PlotContent::Series strong = faint;
    strong.ink = PlotContent::Ink::Main;
    for (std::size_t bin = 0; bin < curve.x.size(); ++bin) {
        PlotContent::Series& without = !kept || kept(curve.x[bin]) ? faint : strong;
        without.y[bin] = 0;
    }
    const double peak = std::ranges::max(curve.y);
    return {.bottom = axisAround(bottom, {&curve.x}, 0.02),
            .left = {.label = left, .low = 0, .high = peak > 0 ? 1.25 * peak : 1},
            .series = {faint, strong}};
}

PlotContent::Axis axisAround(const QString& label, const std::vector<const std::vector<double>*>& values, double room) {
    double low = qInf();
    double high = -qInf();
    for (const std::vector<double>* list : values) {
        for (const double value : *list) {
            if (!std::isfinite(value)) continue;
            low = std::min(low, value);
            high = std::max(high, value);
        }
    }
    if (low > high) return {label};
    const double margin = high > low ? room * (high - low) : std::max(1.0, std::abs(low) / 10);
    return {label, low - margin, high + margin};
}

}  // namespace burstlens::window
