#include "app/window/tabs/ofdm/ofdm_tab.h"

#include <QObject>
#include <QString>
#include <optional>
#include <vector>

#include "app/engine/text.h"
#include "app/inspections/ofdm/findings.h"
#include "app/radio/cell_search.h"
#include "app/radio/modulation.h"
#include "app/window/qt_text.h"
#include "app/window/tabs/plots.h"
#include "widgets/controls/controls.h"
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

PlotContent channelPlot(const inspections::OfdmFindings& found) {
    const inspections::ChannelResponse& channel = found.channel;
    if (channel.ports.empty()) return {.units = QObject::tr("needs a cell")};
    std::vector<double> megahertz;
    for (const double hertz : channel.offsetHz) megahertz.push_back(hertz / 1e6);
    PlotContent content{.units = QObject::tr("dB against MHz"),
                        .bottom = axisAround(QObject::tr("From the carrier (MHz)"), {&megahertz}, 0)};
    // A flat channel should look flat, and not like its noise.
    const std::vector<double> leastSpan{-3, 3};
    std::vector<const std::vector<double>*> gains{&leastSpan};
    for (std::size_t port = 0; port < channel.ports.size(); ++port) {
        gains.push_back(&channel.ports[port].gainDb);
        content.series.push_back({.style = port < 2 ? Style::Line : Style::Thin,
                                  .ink = port % 2 == 0 ? Ink::Main : Ink::Second,
                                  .x = megahertz,
                                  .y = channel.ports[port].gainDb,
                                  .name = channel.ports.size() > 1 ? QObject::tr("Port %1").arg(port) : QString()});
    }
    content.left = axisAround(QObject::tr("Gain (dB)"), gains);
    return content;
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

OfdmTab::OfdmTab(const TabParts& parts)
    : Tab(parts, tr("EVM"), {"channel", "equalise", "cfo", "offset", inspections::timeFlag}), mib_(new FactList) {
    using Findings = inspections::OfdmFindings;
    mib_->setObjectName("mib");
    mib_->setAccessibleName(tr("Fields of the MIB"));
    QWidget* fields = lineUp(Qt::Vertical, {mib_}, 0);
    fields->setObjectName("mib-fields");
    fields->setContentsMargins(4, 0, 6, 0);
    addCard(tr("MIB"), fields, 0.1);
    addPlot<Findings>("constellation", tr("Constellation"), constellationPlot, 0.1);
    addPlot<Findings>("channel-response", tr("Channel response"), channelPlot, 2);
    addPlot<Findings>("waveform", tr("Waveform"), waveformPlot, 3);
    addPlot<Findings>("ofdm-spectrum", tr("Spectrum"), powerPlot);
    // The findings then say what the export has clipped.
    connect(&parts.document, &Document::exported, this, [this] {
        if (findings<Findings>() != nullptr) document().resume();
    });
}

void OfdmTab::refreshOthers() {
    const auto* found = findings<inspections::OfdmFindings>();
    FactList::Rows rows;
    if (found != nullptr && found->tuning.found) {
        for (const Fact& fact : inspections::describeMib(found->tuning))
            rows.push_back({toQt(fact.label), toQt(fact.text)});
    } else if (found != nullptr) {
        rows.push_back({tr("Cell"), tr("None")});
    }
    mib_->setRows(rows);
    mib_->setVisible(!rows.isEmpty());
}

void OfdmTab::fillAnswer(const inspections::Result& result, Answer& answer) const {
    const auto& found = *result.findings<inspections::OfdmFindings>();
    const inspections::Constellation& constellation = found.constellation;
    const std::optional<radio::FoundCell>& cell = found.tuning.found;
    answer.number = tr("None");
    if (constellation.evm && constellation.modulation) {
        answer.value = 100 * *constellation.evm;
        answer.number = decimalText(*answer.value, 1);
        const bool isExact = radio::cloudsStandApart(*constellation.evm, static_cast<int>(*constellation.modulation));
        answer.aside = (isExact ? tr("% against %1") : tr("% or more, against %1"))
                           .arg(toQt(upperCase(inspections::nameOf(*constellation.modulation))));
    }
    answer.verdict = {Verdict::Undecided, tr("No LTE cell is found")};
    if (cell)
        answer.verdict = {
            cell->mib ? Verdict::Pass : Verdict::Warning,
            (cell->mib ? tr("Cell %1: its MIB decodes") : tr("Cell %1, without its MIB")).arg(cell->cell.id)};
    const OfdmFormat format = found.tuning.format;
    answer.facts = {
        {tr("Symbols a subframe"),
         (format.extendedPrefix ? tr("%1, extended prefix") : tr("%1, normal prefix")).arg(format.symbols())},
        {tr("Subframes"), decimalText(found.tuning.subframes, 0)},
        {tr("Resource blocks"), cell ? QString::number(found.tuning.cellBlocks()) : tr("No estimate")}};
}

}  // namespace burstlens::window
