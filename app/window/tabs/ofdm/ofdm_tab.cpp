#include "app/window/tabs/ofdm/ofdm_tab.h"

#include "app/inspections/ofdm/findings.h"

namespace burstlens::window {
namespace {

using Ink = PlotContent::Ink;
using Style = PlotContent::Style;

PlotContent waveformPlot(const inspections::OfdmFindings& found) {
    const inspections::Curve& samples = found.waveform;
    const std::vector<double>& starts = found.prefixes.x;
    PlotContent content{
        .bottom = axisAround(QObject::tr("Sample. Each prefix (green) is a copy of its symbol's end (grey)"),
                             {&samples.x}, 0),
        .left = axisAround(QObject::tr("Magnitude"), {&samples.y}, 0.15),
        .series = {{.style = Style::Thin, .x = samples.x, .y = samples.y}}};
    content.left.low = 0;
    for (int index = 0; index < std::ssize(starts); ++index) {
        const double start = starts[index];
        const double prefixLength = found.prefixes.y[index] - start;
        const double end = index + 1 < std::ssize(starts) ? starts[index + 1] : samples.x.back() + 1;
        content.spans.push_back({.from = start, .to = start + prefixLength, .ink = Ink::Good});
        content.spans.push_back({.from = end - prefixLength, .to = end, .ink = Ink::Faint});
        content.marks.push_back({.orientation = Qt::Vertical,
                                 .at = start,
                                 .label = QObject::tr("symbol %1").arg(found.firstSymbol + index),
                                 .ink = Ink::Good,
                                 .labelOnRight = true});
    }
    return content;
}

PlotContent powerPlot(const inspections::Curve& power) {
    return {.bottom = axisAround(QObject::tr("Frequency (MHz)"), {&power.x}, 0),
            .left = axisAround(QObject::tr("Power (dB)"), {&power.y}),
            .series = {{.style = Style::Thin, .x = power.x, .y = power.y}}};
}

PlotContent constellationPlot(const inspections::Constellation& constellation) {
    PlotContent content{.bottom = {"I", -1.6, 1.6}, .left = {"Q", -1.6, 1.6}, .square = true};
    const inspections::Curve& points = constellation.plotted;
    const inspections::Curve& ideal = constellation.ideal;
    if (!points.x.empty()) content.series.push_back({.style = Style::Dots, .x = points.x, .y = points.y});
    if (!ideal.x.empty())
        content.series.push_back({.style = Style::Crosses, .ink = Ink::Second, .x = ideal.x, .y = ideal.y});
    return content;
}

}  // namespace

OfdmTab::OfdmTab(Document& document, LayerView& picture)
    : Tab(document, picture),
      waveform_(new Plot("waveform")),
      spectrum_(new Plot("ofdm-spectrum")),
      constellation_(new Plot("constellation")) {
    arrange({waveform_, spectrum_, constellation_}, {8, 5, 3});
}

void OfdmTab::refresh() {
    const auto* found = findings<inspections::OfdmFindings>();
    if (found == nullptr) {
        for (Plot* plot : {waveform_, spectrum_, constellation_}) plot->setContent({});
        return;
    }
    waveform_->setContent(waveformPlot(*found));
    spectrum_->setContent(powerPlot(found->spectrum));
    constellation_->setContent(constellationPlot(found->constellation));
}

}  // namespace burstlens::window
