#include "app/window/tabs/ofdm/ofdm_tab.h"

namespace burstlens {

using Ink = PlotContent::Ink;
using Style = PlotContent::Style;

OfdmTab::OfdmTab(Document& document, LayerView& picture)
    : Tab(document, picture),
      waveform_(new Plot("waveform")),
      spectrum_(new Plot("ofdm-spectrum")),
      constellation_(new Plot("constellation")) {
    arrange({waveform_, spectrum_, constellation_}, {8, 5, 3});
}

void OfdmTab::refresh() {
    const Result* result = document().result();
    if (result == nullptr) {
        for (Plot* plot : {waveform_, spectrum_, constellation_}) plot->setContent({});
        return;
    }
    const Curve& samples = result->curves.at("waveform");
    const Curve& prefixes = result->curves.at("prefixes");
    PlotContent waveform{
        axisAround(tr("Sample. Each prefix (green) is a copy of its symbol's end (grey)"), {&samples.x}, 0),
        axisAround(tr("Magnitude"), {&samples.y}, 0.15)};
    waveform.left.low = 0;
    waveform.series = {{Style::Thin, Ink::Main, samples.x, samples.y}};
    for (std::size_t index = 0; index < prefixes.x.size(); ++index) {
        const double end = index + 1 < prefixes.x.size() ? prefixes.x[index + 1] : samples.x.back() + 1;
        waveform.spans.push_back({prefixes.x[index], prefixes.y[index], Ink::Good});
        waveform.spans.push_back({end - prefixes.y[index] + prefixes.x[index], end, Ink::Faint});
        waveform.marks.push_back({Qt::Vertical, prefixes.x[index],
                                  tr("symbol %1").arg(result->marks.at("symbol") + static_cast<double>(index)),
                                  Ink::Good, true});
    }
    waveform_->setContent(waveform);

    const Curve& power = result->curves.at("spectrum");
    spectrum_->setContent({.bottom = axisAround(tr("Frequency (MHz)"), {&power.x}, 0),
                           .left = axisAround(tr("Power (dB)"), {&power.y}),
                           .series = {{Style::Thin, Ink::Main, power.x, power.y}}});

    PlotContent points{{"I", -1.6, 1.6}, {"Q", -1.6, 1.6}};
    points.square = true;
    for (const auto& [name, style, ink] :
         {std::tuple("constellation", Style::Dots, Ink::Main), std::tuple("ideal", Style::Crosses, Ink::Second)}) {
        if (const auto found = result->curves.find(name); found != result->curves.end())
            points.series.push_back({style, ink, found->second.x, found->second.y});
    }
    constellation_->setContent(points);
}

}  // namespace burstlens
