#include "app/window/tabs/tab.h"

#include <QBoxLayout>
#include <QSplitter>

#include "app/window/tabs/blur/blur_tab.h"
#include "app/window/tabs/coherence/coherence_tab.h"
#include "app/window/tabs/esd/esd_tab.h"
#include "app/window/tabs/keypoints/keypoints_tab.h"
#include "app/window/tabs/keypoints/match_tab.h"
#include "app/window/tabs/ofdm/ofdm_tab.h"
#include "app/window/tabs/spectrum/spectrum_tab.h"
#include "app/window/tabs/wavelet/wavelet_tab.h"

namespace burstlens {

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

Tab* makeTab(const Inspection& inspection, Document& document, LayerView& picture) {
    const std::string& name = inspection.about().name;
    if (name == "coherence") return new CoherenceTab(document, picture);
    if (name == "esd") return new EsdTab(document, picture);
    if (name == "surf") return new KeypointsTab(document, picture);
    if (name == "match") return new MatchTab(document, picture);
    if (name == "wavelet") return new WaveletTab(document, picture);
    if (name == "blur") return new BlurTab(document, picture);
    if (name == "spectrum") return new SpectrumTab(document, picture);
    if (name == "ofdm") return new OfdmTab(document, picture);
    throw InvalidArgument("the inspection " + name + " has no tab");
}

PlotContent histogramPlot(const Curve& curve, const QString& bottom, const QString& left,
                          const std::function<bool(double)>& kept) {
    if (curve.x.empty()) return {};
    PlotContent content{axisAround(bottom, {&curve.x}, 0.02),
                        {left, 0, 1.25 * std::max(1e-9, *std::max_element(curve.y.begin(), curve.y.end()))}};
    content.series = {{PlotContent::Style::Bars, PlotContent::Ink::Faint, curve.x, curve.y},
                      {PlotContent::Style::Bars, PlotContent::Ink::Main, curve.x, curve.y}};
    for (std::size_t bin = 0; bin < curve.x.size(); ++bin)
        content.series[!kept || kept(curve.x[bin]) ? 0 : 1].y[bin] = 0;
    return content;
}

PlotContent::Axis axisAround(const QString& label, const std::vector<const std::vector<double>*>& values, double room) {
    double low = qInf();
    double high = -qInf();
    for (const std::vector<double>* list : values) {
        for (const double value : *list) {
            if (std::isfinite(value)) std::tie(low, high) = std::pair(std::min(low, value), std::max(high, value));
        }
    }
    if (low > high) return {label};
    const double margin = high > low ? room * (high - low) : std::max(1.0, std::abs(low) / 10);
    return {label, low - margin, high + margin};
}

}  // namespace burstlens
