#include "app/window/tabs/coherence/coherence_tab.h"

namespace burstlens {

CoherenceTab::CoherenceTab(Document& document, LayerView& picture)
    : Tab(document, picture), histogram_(new Plot("coherence-histogram")) {
    arrange({histogram_}, {1});
    connect(histogram_, &Plot::thresholdDragged, this,
            [&document](double at) { document.setParameter("threshold", std::clamp(at, 0.0, 1.0)); });
}

void CoherenceTab::refresh() {
    const double threshold = document().parameters().number("threshold");
    PlotContent content{{tr("Coherence"), -0.01, 1.01}, {tr("% of pixels"), 0, 1}};
    QString label = threshold > 0 ? tr("threshold %1").arg(threshold, 0, 'f', 3) : tr("drag to mask");
    if (const Result* result = document().result()) {
        const Curve& curve = result->curves.at("histogram");
        PlotContent::Series masked{PlotContent::Style::Bars, PlotContent::Ink::Faint};
        PlotContent::Series kept{PlotContent::Style::Bars, PlotContent::Ink::Main};
        content.left.high = 0.01;
        // Each bin gives two points, at its edges, so that the colours can meet at the threshold.
        const double width = 1.0 / static_cast<double>(curve.x.size());
        for (std::size_t bin = 0; bin < curve.x.size(); ++bin) {
            const double low = curve.x[bin] - width / 2;
            const double cut = std::clamp(threshold, low, low + width);
            for (const auto& [series, from, to] :
                 {std::tuple(&masked, low, cut), std::tuple(&kept, cut, low + width)}) {
                if (to - from < 1e-6) continue;
                series->x.insert(series->x.end(), {from + 1e-9, to - 1e-9});
                series->y.insert(series->y.end(), 2, 100 * curve.y[bin]);
            }
            content.left.high = std::max(content.left.high, 135 * curve.y[bin]);
        }
        content.series = {masked, kept};
        content.marks = {{Qt::Vertical, result->marks.at("noise"), tr("pure noise")}};
        if (document().resultIsCurrent() && result->marks.contains("kept"))
            label += tr(": %1 % kept").arg(100 * result->marks.at("kept"), 0, 'f', 1);
    }
    histogram_->setContent(content.series.empty() ? PlotContent() : content);
    histogram_->setThreshold(threshold, label);
}

}  // namespace burstlens
