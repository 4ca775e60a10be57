#include "app/window/tabs/spectrum/spectrum_tab.h"

#include "app/inspections/spectrum/findings.h"
#include "app/window/qt_text.h"

namespace burstlens::window {
namespace {

using Ink = PlotContent::Ink;

void shadeCommonBand(const inspections::AxisSpectra& spectra, PlotContent& content) {
    const std::vector<double>& frequencies = spectra.images.front().decibels.x;
    for (std::size_t bin = 0; bin < frequencies.size(); ++bin) {
        if (!spectra.common[bin]) continue;
        const bool startsRun = bin == 0 || !spectra.common[bin - 1];
        if (startsRun) content.spans.push_back({.from = frequencies[bin], .ink = Ink::Good});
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
    if (spectra.centroid) mark(*spectra.centroid, QObject::tr("centroid"), Ink::Main);
    if (spectra.annotatedCentroid) mark(*spectra.annotatedCentroid, QObject::tr("annotated"), Ink::Faint);
}

PlotContent spectraPlot(const inspections::AxisSpectra& spectra) {
    const inspections::Curve& first = spectra.images.front().decibels;
    const inspections::Curve& last = spectra.images.back().decibels;
    PlotContent content{
        .bottom = axisAround(QString("%1 (%2)").arg(toQt(spectra.title), toQt(spectra.scale.unit)), {&first.x}, 0),
        .left = axisAround(QObject::tr("Power (dB)"), {&first.y, &last.y}, 0.15),
        .series = {{.x = first.x, .y = first.y}}};
    // The axis spans at least 10 dB, so that a flat spectrum looks flat.
    const double lacking = std::max(0.0, 10 - (content.left.high - content.left.low));
    content.left.low -= lacking / 2;
    content.left.high += lacking / 2;
    if (spectra.images.size() == 2) {
        content.bottom.label += QObject::tr(", common band in green");
        content.series.front().name = QObject::tr("Reference");
        content.series.push_back({.ink = Ink::Second, .x = last.x, .y = last.y, .name = QObject::tr("Secondary")});
        shadeCommonBand(spectra, content);
    }
    markInterference(spectra, content);
    markCentroids(spectra, content);
    return content;
}

}  // namespace

SpectrumTab::SpectrumTab(Document& document, LayerView& picture)
    : Tab(document, picture), range_(new Plot("range-spectrum")), azimuth_(new Plot("azimuth-spectrum")) {
    arrange({range_, azimuth_}, {1, 1});
}

void SpectrumTab::refresh() {
    const auto* found = findings<inspections::SpectrumFindings>();
    if (found == nullptr) {
        for (Plot* plot : {range_, azimuth_}) plot->setContent({});
        return;
    }
    range_->setContent(spectraPlot(found->range));
    azimuth_->setContent(found->azimuth ? spectraPlot(*found->azimuth) : PlotContent());
    azimuth_->setVisible(found->azimuth.has_value());
}

}  // namespace burstlens::window
