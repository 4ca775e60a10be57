#include "app/window/tabs/ofdm/ofdm_tab.h"

#include <QObject>
#include <QString>
#include <optional>
#include <vector>

#include "app/engine/text.h"
#include "app/inspections/ofdm/findings.h"
#include "app/radio/cell_search.h"
#include "app/window/qt_text.h"
#include "app/window/tabs/plots.h"
#include "widgets/look/numbers.h"
#include "widgets/plot/plot_content.h"

namespace burstlens::window {
namespace {

using Ink = PlotContent::Ink;
using Style = PlotContent::Style;

PlotContent waveformPlot(const inspections::OfdmFindings& found) {
    const inspections::Curve& samples = found.waveform;
    const std::vector<double>& starts = found.prefixes.x;
    PlotContent content{.units = QObject::tr("each prefix (blue) repeats its symbol's end (grey)"),
                        .bottom = axisAround(QObject::tr("Sample"), {&samples.x}, 0),
                        .left = axisAround(QObject::tr("Magnitude"), {&samples.y}, 0.15),
                        .series = {{.style = Style::Thin, .ink = Ink::Faint, .x = samples.x, .y = samples.y}}};
    content.left.low = 0;
    for (int index = 0; index < std::ssize(starts); ++index) {
        const double start = starts[index];
        const double prefixLength = found.prefixes.y[index] - start;
        const double end = index + 1 < std::ssize(starts) ? starts[index + 1] : samples.x.back() + 1;
        content.spans.push_back({.from = start, .to = start + prefixLength, .ink = Ink::Main});
        content.spans.push_back({.from = end - prefixLength, .to = end, .ink = Ink::Faint});
        content.marks.push_back({.orientation = Qt::Vertical,
                                 .at = start,
                                 .label = QObject::tr("Symbol %1").arg(found.firstSymbol + index),
                                 .ink = Ink::Main,
                                 .labelOnRight = true});
    }
    return content;
}

PlotContent powerPlot(const inspections::OfdmFindings& found) {
    const inspections::Curve& power = found.spectrum;
    return {.units = QObject::tr("dB against MHz"),
            .bottom = axisAround(QObject::tr("Frequency (MHz)"), {&power.x}, 0),
            .left = axisAround(QObject::tr("Power (dB)"), {&power.y}),
            .series = {{.style = Style::Thin, .x = power.x, .y = power.y}}};
}

PlotContent constellationPlot(const inspections::OfdmFindings& found) {
    const inspections::Constellation& constellation = found.constellation;
    PlotContent content{.units = constellation.isEqualised ? QObject::tr("equalised") : QObject::tr("as received"),
                        .bottom = {"I", -1.6, 1.6},
                        .left = {"Q", -1.6, 1.6},
                        .square = true};
    const inspections::Curve& points = constellation.plotted;
    const inspections::Curve& ideal = constellation.ideal;
    if (!points.x.empty()) content.series.push_back({.style = Style::Dots, .x = points.x, .y = points.y});
    if (!ideal.x.empty())
        content.series.push_back({.style = Style::Crosses, .ink = Ink::Second, .x = ideal.x, .y = ideal.y});
    return content;
}

}  // namespace

OfdmTab::OfdmTab(const TabParts& parts) : Tab(parts, tr("EVM"), {"channel", "equalise", "cfo", "offset", "shown"}) {
    using Findings = inspections::OfdmFindings;
    addPlot<Findings>("constellation", tr("Constellation"), constellationPlot, 0.1);
    addPlot<Findings>("waveform", tr("Waveform"), waveformPlot, 3);
    addPlot<Findings>("ofdm-spectrum", tr("Spectrum"), powerPlot);
}

void OfdmTab::fillAnswer(const inspections::Result& result, Answer& answer) const {
    const auto& found = *result.findings<inspections::OfdmFindings>();
    const inspections::Constellation& constellation = found.constellation;
    const std::optional<radio::FoundCell>& cell = found.tuning.found;
    answer.value = constellation.evm;
    answer.number = constellation.evm ? decimalText(*constellation.evm, 3) : tr("None");
    if (constellation.modulation)
        answer.aside = tr("against %1").arg(toQt(upperCase(inspections::nameOf(*constellation.modulation))));
    answer.verdict = {Verdict::Undecided, tr("No LTE cell is found")};
    if (cell)
        answer.verdict = {
            cell->mib ? Verdict::Pass : Verdict::Warning,
            (cell->mib ? tr("Cell %1: its MIB decodes") : tr("Cell %1, without its MIB")).arg(cell->cell.id)};
    answer.facts = {{tr("Prefix"), found.tuning.format.extendedPrefix ? tr("Extended") : tr("Normal")},
                    {tr("FFT size"), QString::number(found.tuning.format.fftSize)},
                    {tr("Points"), decimalText(static_cast<double>(constellation.points), 0)}};
}

}  // namespace burstlens::window
