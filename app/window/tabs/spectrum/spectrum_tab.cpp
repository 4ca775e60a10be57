#include "app/window/tabs/spectrum/spectrum_tab.h"

#include <QObject>
#include <algorithm>
#include <optional>
#include <vector>

#include "app/engine/text.h"
#include "app/inspections/spectrum/bands.h"
#include "app/inspections/spectrum/findings.h"
#include "app/session/open_data.h"
#include "app/window/qt_text.h"
#include "app/window/tabs/plots.h"
#include "widgets/look/numbers.h"
#include "widgets/plot/plot_content.h"

namespace burstlens::window {
namespace {

using Ink = PlotContent::Ink;

void shadeCommonBand(const inspections::AxisSpectra& spectra, PlotContent& content) {
    const std::vector<double>& frequencies = spectra.images.front().decibels.x;
    for (std::size_t bin = 0; bin < frequencies.size(); ++bin) {
        if (!spectra.common[bin]) continue;
        const bool startsRun = bin == 0 || !spectra.common[bin - 1];
        if (startsRun) content.spans.push_back({.from = frequencies[bin], .ink = Ink::Faint});
        content.spans.back().to = frequencies[bin];
    }
}

void markInterference(const inspections::AxisSpectra& spectra, PlotContent& content) {
    constexpr std::size_t mostLabels = 3;  // More would cover each other. Every band is shaded.
    std::vector<inspections::Interference> all;
    for (const inspections::ImageSpectrum& image : spectra.images)
        all.insert(all.end(), image.interference.begin(), image.interference.end());
    for (const inspections::Interference& band : all) {
        content.spans.push_back(
            {.from = band.frequency - band.width, .to = band.frequency + band.width, .ink = Ink::Bad});
        if (all.size() > mostLabels) continue;
        const QString label = QObject::tr("+%1 dB").arg(band.excessDb, 0, 'f', 1);
        content.marks.push_back({.orientation = Qt::Vertical, .at = band.frequency, .label = label, .ink = Ink::Bad});
    }
}

/// The two centroids lie close together, so their labels point away from each other.
void markCentroids(const inspections::AxisSpectra& spectra, PlotContent& content) {
    const double rightmost = std::max(spectra.centroid.value_or(-qInf()), spectra.annotatedCentroid.value_or(-qInf()));
    const auto mark = [&](double at, const QString& label, Ink ink) {
        content.marks.push_back(
            {.orientation = Qt::Vertical, .at = at, .label = label, .ink = ink, .labelOnRight = at >= rightmost});
    };
    if (spectra.centroid) mark(*spectra.centroid, QObject::tr("Centroid"), Ink::Main);
    if (spectra.annotatedCentroid) mark(*spectra.annotatedCentroid, QObject::tr("Annotated"), Ink::Faint);
}

PlotContent spectraPlot(const inspections::AxisSpectra& spectra) {
    const inspections::Curve& first = spectra.images.front().decibels;
    const inspections::Curve& last = spectra.images.back().decibels;
    PlotContent content{
        .units = QObject::tr("dB against %1").arg(toQt(spectra.scale.unit)),
        .bottom = axisAround(QString("%1 (%2)").arg(toQt(spectra.title), toQt(spectra.scale.unit)), {&first.x}, 0),
        .left = axisAround(QObject::tr("Power (dB)"), {&first.y, &last.y}, 0.15),
        .series = {{.x = first.x, .y = first.y}}};
    // The axis spans at least 10 dB, so that a flat spectrum looks flat.
    const double lacking = std::max(0.0, 10 - (content.left.high - content.left.low));
    content.left.low -= lacking / 2;
    content.left.high += lacking / 2;
    if (spectra.images.size() == 2) {
        content.bottom.label += QObject::tr(", with the common band shaded");
        content.series.front().name = QObject::tr("Reference");
        content.series.push_back({.ink = Ink::Second, .x = last.x, .y = last.y, .name = QObject::tr("Secondary")});
        shadeCommonBand(spectra, content);
    }
    markInterference(spectra, content);
    markCentroids(spectra, content);
    return content;
}

QString bandText(const inspections::AxisSpectra& axis) {
    return numberText(axis.images[0].bandwidth) + ' ' + toQt(axis.scale.unit);
}

/// The period of the stripes that stand out most from the spectrum around them. A picture's own power only falls with
/// frequency, and has no such peak.
QString peakText(const inspections::AxisSpectra& axis) {
    constexpr std::size_t reach = 4;
    const inspections::Curve& power = axis.images[0].decibels;
    double mostExcessDb = 6;
    QString text = QObject::tr("None");
    for (std::size_t bin = power.x.size() / 2 + reach + 1; bin + reach < power.x.size(); ++bin) {
        const double excess = power.y[bin] - std::max(power.y[bin - reach], power.y[bin + reach]);
        if (!(excess > mostExcessDb) || power.y[bin] < std::max(power.y[bin - 1], power.y[bin + 1])) continue;
        mostExcessDb = excess;
        text = numberText(axis.scale.rate / power.x[bin], 2) + " px";
    }
    return text;
}

}  // namespace

SpectrumTab::SpectrumTab(const TabParts& parts)
    : Tab(parts, tr("Bandwidth"), {"burst", "deramp", "length", "azimuth-length", "region"}) {
    using Findings = inspections::SpectrumFindings;
    addPlot<Findings>("range-spectrum", tr("Range"), [](const Findings& found) { return spectraPlot(found.range); });
    addPlot<Findings>("azimuth-spectrum", tr("Azimuth"), [](const Findings& found) {
        return found.azimuth ? spectraPlot(*found.azimuth) : PlotContent();
    });
}

QString SpectrumTab::labelOf(const inspections::Parameter& parameter) const {
    const session::OpenDataPtr& opened = document().data();
    if (!opened || opened->input.isRadar()) return Tab::labelOf(parameter);
    const bool isRecording = opened->input.recording() != nullptr;
    if (parameter.name == "length") return isRecording ? tr("Transform length") : tr("Length across");
    if (parameter.name == "range-rate") return tr("Sample rate");
    return parameter.name == "azimuth-length" ? tr("Length down") : Tab::labelOf(parameter);
}

void SpectrumTab::refreshOthers() {
    const auto* found = findings<inspections::SpectrumFindings>();
    if (found == nullptr) return;
    const bool isRadar = found->subject == inspections::SpectrumOf::RadarImage;
    const QString across = found->azimuth ? tr("Across") : tr("Power spectrum");
    cards()[0]->setTitle(isRadar ? tr("Range") : across);
    cards()[1]->setTitle(isRadar ? tr("Azimuth") : tr("Down"));
    cards()[1]->setWanted(found->azimuth.has_value());
}

void SpectrumTab::fillAnswer(const inspections::Result& result, Answer& answer) const {
    const auto& found = *result.findings<inspections::SpectrumFindings>();
    const inspections::AxisSpectra& range = found.range;
    if (found.subject == inspections::SpectrumOf::Picture) {
        answer.quantity = tr("Period of stripes, across");
        answer.number = peakText(range);
        answer.facts = {{tr("Period of stripes, down"), peakText(found.azimuth.value())},
                        {tr("Taken of"), toQt(pixelSizeText(found.region.size()))}};
        return;
    }
    answer.value = range.images[0].bandwidth;
    answer.number = numberText(range.images[0].bandwidth);
    answer.aside = toQt(range.scale.unit);
    std::size_t bands = 0;
    for (const inspections::ImageSpectrum& image : range.images) bands += image.interference.size();
    answer.verdict = bands == 0 ? Verdict{Verdict::Pass, tr("No interference stands out")}
                                : Verdict{Verdict::Warning, bands == 1 ? tr("One narrow band stands out")
                                                                       : tr("%1 narrow bands stand out").arg(bands)};
    if (!found.doppler) return;

    const inspections::FrequencyScale& scale = found.azimuth->scale;
    const auto text = [](const std::optional<double>& turns, double factor, const QString& unit) {
        return turns ? numberText(*turns * factor) + ' ' + unit : tr("None");
    };
    answer.quantity = tr("Range bandwidth");
    answer.facts = {{tr("Azimuth bandwidth"), bandText(*found.azimuth)},
                    {tr("Doppler centroid"), text(found.doppler->centroid, scale.rate, toQt(scale.unit))},
                    {tr("Doppler rate"), text(found.doppler->rate, scale.rate * scale.rate,
                                              scale.hertz > 0 ? "Hz/s" : tr("cycles a line²"))}};
}

}  // namespace burstlens::window
