#include "app/window/tabs/esd/esd_tab.h"

#include <QTabWidget>

#include <cmath>
#include <numbers>

#include "app/inspections/esd/findings.h"
#include "app/window/qt_text.h"

namespace burstlens::window {
namespace {

using Ink = PlotContent::Ink;
using Style = PlotContent::Style;

/// A plot of shifts with the tolerance, the ambiguity and, for a simulation, the truth.
class ShiftPlot {
public:
    ShiftPlot(const inspections::EsdFindings& found, PlotContent::Axis bottom)
        : content_{.bottom = std::move(bottom),
                   .left = {.label = QObject::tr("Shift (lines)"),
                            .low = -inspections::toleranceLines,
                            .high = inspections::toleranceLines}} {
        const inspections::Shift& combined = found.before.combined;
        const double ambiguity = combined.estimate.ambiguityLines();
        content_.band = {.at = inspections::toleranceLines,
                         .label = QObject::tr("±%1").arg(inspections::toleranceLines),
                         .ink = Ink::Good};
        for (const double edge : {-ambiguity, ambiguity})
            content_.marks.push_back({.at = edge, .label = QObject::tr("ambiguity")});
        if (found.trueShiftLines) {
            content_.marks.push_back({.at = *found.trueShiftLines, .label = QObject::tr("truth")});
            include(*found.trueShiftLines);
        }
        if (combined.shift) include(*combined.shift);
    }

    /// Widens the axis to hold the value.
    void include(double shift) {
        content_.left.low = std::fmin(content_.left.low, shift);
        content_.left.high = std::fmax(content_.left.high, shift);
    }

    /// Adds points with bars of two standard errors.
    void addPoints(const inspections::Curve& curve, Ink ink) {
        std::vector<double> errors = curve.sigma;
        for (std::size_t i = 0; i < errors.size(); ++i) {
            errors[i] *= 2;
            for (const double shift : {curve.y[i], curve.y[i] - errors[i], curve.y[i] + errors[i]}) include(shift);
        }
        content_.series.push_back({.style = Style::Points, .ink = ink, .x = curve.x, .y = curve.y, .error = errors});
    }

    PlotContent& content() { return content_; }

    PlotContent finished() const {
        PlotContent padded = content_;
        const double span = padded.left.high - padded.left.low;
        padded.left.low -= 0.08 * span;
        padded.left.high += 0.3 * span;
        return padded;
    }

private:
    PlotContent content_;
};

PlotContent overlapsPlot(const inspections::EsdFindings& found) {
    const inspections::Curve shifts = inspections::shiftByOverlap(found.before);
    const QString label = found.after ? QObject::tr("Overlap (±2σ; orange: after)") : QObject::tr("Overlap (±2σ)");
    ShiftPlot plot(found, {.label = label, .low = -0.8, .high = shifts.x.back() + 0.5});
    plot.addPoints(shifts, Ink::Main);
    if (found.after) plot.addPoints(inspections::shiftByOverlap(*found.after), Ink::Second);
    for (const Overlap& overlap : found.layout.overlaps)
        plot.content().categories << toQt(found.layout.nameOf(overlap));
    return plot.finished();
}

PlotContent rangePlot(const inspections::EsdFindings& found) {
    const inspections::Curve shifts = found.shiftAlongRange();
    const double width = found.layout.size.samples;
    ShiftPlot plot(found, {.label = QObject::tr("Sample (all overlaps, ±2σ)"), .low = 0, .high = width});
    plot.addPoints(shifts, Ink::Main);
    return plot.finished();
}

PlotContent sweepPlot(const inspections::EsdFindings& found) {
    const inspections::Curve shifts = found.shiftByThreshold();
    inspections::Curve pixels = found.pixelsByThreshold();
    ShiftPlot plot(found, {.label = QObject::tr("Threshold"), .low = -0.01, .high = 1.01});
    // The last few pixels scatter over the whole ambiguity, and would flatten the rest.
    for (std::size_t step = 0; step < shifts.y.size() && pixels.y[step] > pixels.y[0] / 100; ++step)
        plot.include(shifts.y[step]);
    const bool millions = pixels.y[0] >= 2e6;
    for (double& count : pixels.y) count /= millions ? 1e6 : 1e3;
    plot.content().right = {.label = millions ? QObject::tr("Pixels (millions)") : QObject::tr("Pixels (thousands)"),
                            .low = 0,
                            .high = std::max(1e-3, 1.3 * pixels.y[0])};
    plot.content().series = {
        {.style = Style::Bars, .ink = Ink::Faint, .x = pixels.x, .y = pixels.y, .onRightAxis = true},
        {.x = shifts.x, .y = shifts.y}};
    return plot.finished();
}

/// A whole turn of phase is the ambiguity band, which the top axis shows.
PlotContent phasePlot(const inspections::EsdFindings& found) {
    inspections::Curve curve = found.phaseHistogram.value();
    for (double& share : curve.y) share *= 100;
    const double ambiguity = found.before.combined.estimate.ambiguityLines();
    return {.bottom = {QObject::tr("Double difference (rad)"), -std::numbers::pi, std::numbers::pi},
            .left = {QObject::tr("% of kept"), 0, std::max(0.1, 1.15 * std::ranges::max(curve.y))},
            .top = {QObject::tr("Lines; wraps at ±%1").arg(ambiguity, 0, 'f', 3), -ambiguity, ambiguity},
            .series = {{.style = Style::Bars, .x = curve.x, .y = curve.y}},
            .marks = {{.orientation = Qt::Vertical, .at = 0}}};
}

}  // namespace

EsdTab::EsdTab(Document& document, LayerView& picture)
    : Tab(document, picture),
      overlaps_(new Plot("esd-overlaps")),
      sweep_(new Plot("esd-sweep")),
      phase_(new Plot("esd-phase")),
      range_(new Plot("esd-range")),
      table_(new TableView("esd-table")) {
    auto* pages = new QTabWidget;
    pages->setDocumentMode(true);
    pages->addTab(table_, tr("Table"));
    pages->addTab(range_, tr("Along range"));
    arrange({overlaps_, sweep_, phase_, pages}, {31, 39, 27, 63});
    connect(sweep_, &Plot::thresholdDragged, this, [&document](double at) {
        document.edit<inspections::EsdSettings>(
            [at](inspections::EsdSettings& settings) { settings.selection.threshold = std::clamp(at, 0.0, 1.0); });
    });
}

void EsdTab::refresh() {
    const auto* found = findings<inspections::EsdFindings>();
    const double threshold = document().parameters().as<inspections::EsdSettings>().selection.threshold;
    sweep_->setThreshold(threshold, QString::number(threshold, 'f', 3));
    table_->setTable(resultTable());
    table_->setEnabled(document().resultIsCurrent());
    if (found == nullptr) {
        for (Plot* plot : {overlaps_, sweep_, phase_, range_}) plot->setContent({});
        return;
    }
    overlaps_->setContent(overlapsPlot(*found));
    sweep_->setContent(sweepPlot(*found));
    range_->setContent(rangePlot(*found));
    // The histogram comes after the rest. Until then the one before stays, greyed.
    PlotContent phase = found->phaseHistogram ? phasePlot(*found) : phase_->content();
    const bool current = document().resultIsCurrent() && found->phaseHistogram;
    for (PlotContent::Series& series : phase.series) series.ink = current ? Ink::Main : Ink::Faint;
    phase_->setContent(phase);
}

QList<SceneOutline> EsdTab::outlines(const inspections::Input& input) const {
    QList<SceneOutline> outlines;
    const SegmentLayout& layout = input.stack()->layout;
    for (const Overlap& overlap : layout.overlaps) {
        outlines.push_back({QRectF(0, overlap.sceneLines.first, layout.size.samples, overlap.sceneLines.count()),
                            toQt(layout.nameOf(overlap))});
    }
    return outlines;
}

}  // namespace burstlens::window
