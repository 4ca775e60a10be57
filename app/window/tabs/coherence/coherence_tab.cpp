#include "app/window/tabs/coherence/coherence_tab.h"

#include "app/inspections/coherence/coherence_inspection.h"

namespace burstlens::window {
namespace {

/// A bar is two points, at its edges, so that two colours can meet within a bin.
void addBar(PlotContent::Series& series, double from, double to, double height) {
    if (to - from < 1e-6) return;
    series.x.insert(series.x.end(), {from + 1e-9, to - 1e-9});
    series.y.insert(series.y.end(), 2, height);
}

PlotContent coherencePlot(const inspections::CoherenceFindings& found, double threshold) {
    const inspections::Curve& shares = found.histogram;
    const double width = 1.0 / static_cast<double>(shares.x.size());
    PlotContent::Series masked{.style = PlotContent::Style::Bars, .ink = PlotContent::Ink::Faint};
    PlotContent::Series kept{.style = PlotContent::Style::Bars, .ink = PlotContent::Ink::Main};
    double top = 0.01;
    for (std::size_t bin = 0; bin < shares.x.size(); ++bin) {
        const double low = shares.x[bin] - width / 2;
        const double cut = std::clamp(threshold, low, low + width);
        const double percentage = 100 * shares.y[bin];
        addBar(masked, low, cut, percentage);
        addBar(kept, cut, low + width, percentage);
        top = std::max(top, 1.35 * percentage);
    }
    return {.bottom = {.label = QObject::tr("Coherence"), .low = -0.01, .high = 1.01},
            .left = {.label = QObject::tr("% of pixels"), .low = 0, .high = top},
            .series = {masked, kept},
            .marks = {{.orientation = Qt::Vertical, .at = found.noiseCoherence, .label = QObject::tr("pure noise")}}};
}

}  // namespace

CoherenceTab::CoherenceTab(Document& document, LayerView& picture)
    : Tab(document, picture), histogram_(new Plot("coherence-histogram")) {
    arrange({histogram_}, {1});
    connect(histogram_, &Plot::thresholdDragged, this, [&document](double at) {
        document.edit<inspections::CoherenceSettings>(
            [at](inspections::CoherenceSettings& settings) { settings.threshold = std::clamp(at, 0.0, 1.0); });
    });
}

void CoherenceTab::refresh() {
    const double threshold = document().parameters().as<inspections::CoherenceSettings>().threshold;
    const auto* found = findings<inspections::CoherenceFindings>();
    QString label = threshold > 0 ? tr("threshold %1").arg(threshold, 0, 'f', 3) : tr("drag to mask");
    if (found != nullptr && found->keptShare && document().resultIsCurrent())
        label += tr(": %1 % kept").arg(100 * *found->keptShare, 0, 'f', 1);
    histogram_->setContent(found != nullptr ? coherencePlot(*found, threshold) : PlotContent());
    histogram_->setThreshold(threshold, label);
}

}  // namespace burstlens::window
