#include "app/window/tabs/spectrum/spectrum_tab.h"

#include "app/inspections/spectrum/spectrum_inspection.h"
#include "app/window/qt_text.h"

namespace burstlens {
namespace {

using Ink = PlotContent::Ink;

/// More labels than this would cover each other. Every band is shaded.
constexpr std::size_t mostLabels = 3;

PlotContent plotOf(const AxisSpectra& spectra) {
    const Curve& first = spectra.curves.front();
    const bool pair = spectra.curves.size() == 2;
    PlotContent content{
        axisAround(toQt(spectra.title + " (" + spectra.unit + ')' + (pair ? ", common band in green" : "")), {&first.x},
                   0),
        axisAround(QObject::tr("Power (dB)"), {&first.y, &spectra.curves.back().y}, 0.15)};
    // A flat spectrum should look flat.
    const double lacking = std::max(0.0, 10 - (content.left.high - content.left.low));
    content.left.low -= lacking / 2;
    content.left.high += lacking / 2;
    for (const Curve& curve : spectra.curves) {
        const bool second = &curve != &first;
        content.series.push_back({.ink = second ? Ink::Second : Ink::Main,
                                  .x = curve.x,
                                  .y = curve.y,
                                  .name = !pair    ? QString()
                                          : second ? QObject::tr("Secondary")
                                                   : QObject::tr("Reference")});
    }
    for (std::size_t bin = 0; pair && bin < first.x.size(); ++bin) {
        if (spectra.common[bin] && (bin == 0 || !spectra.common[bin - 1]))
            content.spans.push_back({first.x[bin], 0, Ink::Good});
        if (spectra.common[bin]) content.spans.back().to = first.x[bin];
    }
    for (const Interference& found : spectra.interference) {
        content.spans.push_back({found.frequency - found.width, found.frequency + found.width, Ink::Bad});
        if (spectra.interference.size() <= mostLabels)
            content.marks.push_back(
                {Qt::Vertical, found.frequency, QObject::tr("+%1 dB").arg(found.excessDb, 0, 'f', 1), Ink::Bad});
    }
    for (const auto& [label, at] : spectra.marks) {
        const bool rightmost = at >= std::max(spectra.marks.front().second, spectra.marks.back().second);
        content.marks.push_back(
            {Qt::Vertical, at, toQt(label), label == "centroid" ? Ink::Main : Ink::Faint, rightmost});
    }
    return content;
}

}  // namespace

SpectrumTab::SpectrumTab(Document& document, LayerView& picture)
    : Tab(document, picture), plots_{new Plot("range-spectrum"), new Plot("azimuth-spectrum")} {
    arrange({plots_[0], plots_[1]}, {1, 1});
}

void SpectrumTab::refresh() {
    const auto* findings = details<SpectrumFindings>();
    for (std::size_t axis = 0; axis < plots_.size(); ++axis)
        plots_.at(axis)->setContent(findings != nullptr && axis < findings->size() ? plotOf(findings->at(axis))
                                                                                   : PlotContent());
    if (findings != nullptr) plots_[1]->setVisible(findings->size() > 1);
}

}  // namespace burstlens
