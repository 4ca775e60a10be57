#include "app/window/tabs/esd/esd_tab.h"

#include <QTabWidget>

#include <cmath>
#include <numbers>

#include "app/window/qt_text.h"

namespace burstlens {
namespace {

using Ink = PlotContent::Ink;
using Style = PlotContent::Style;

/// A plot of shifts with the tolerance, the ambiguity and, for a simulation, the truth.
class ShiftPlot {
public:
    ShiftPlot(const Result& result, PlotContent::Axis bottom)
        : content_{std::move(bottom), {QObject::tr("Shift (lines)")}} {
        const double tolerance = result.marks.at("tolerance");
        const double ambiguity = result.marks.at("ambiguity");
        content_.left.low = -tolerance;
        content_.left.high = tolerance;
        content_.band = {Qt::Horizontal, tolerance, QObject::tr("±%1").arg(tolerance), Ink::Good};
        for (const double edge : {-ambiguity, ambiguity})
            content_.marks.push_back({Qt::Horizontal, edge, QObject::tr("ambiguity")});
        if (result.marks.contains("truth"))
            content_.marks.push_back({Qt::Horizontal, include(result.marks.at("truth")), QObject::tr("truth")});
        if (result.marks.contains("shift")) include(result.marks.at("shift"));
    }

    /// Widens the axis to hold the value.
    double include(double shift) {
        content_.left.low = std::fmin(content_.left.low, shift);
        content_.left.high = std::fmax(content_.left.high, shift);
        return shift;
    }

    /// With bars of two standard errors.
    void addPoints(const Curve& curve, Ink ink) {
        std::vector<double> errors = curve.sigma;
        for (std::size_t i = 0; i < errors.size(); ++i) {
            errors[i] *= 2;
            for (const double shift : {curve.y[i], curve.y[i] - errors[i], curve.y[i] + errors[i]}) include(shift);
        }
        content_.series.push_back({Style::Points, ink, curve.x, curve.y, errors});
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

PlotContent overlapsPlot(const Result& result) {
    const Curve& curve = result.curves.at("overlaps");
    const bool applied = result.curves.contains("residuals");
    ShiftPlot plot(result, {applied ? QObject::tr("Overlap (±2σ; orange: after)") : QObject::tr("Overlap (±2σ)"), -0.8,
                            curve.x.back() + 0.5});
    plot.addPoints(curve, Ink::Main);
    if (applied) plot.addPoints(result.curves.at("residuals"), Ink::Second);
    for (std::size_t row = 0; row < curve.x.size(); ++row)
        plot.content().categories << toQt(result.table.rows[row].title);
    return plot.finished();
}

PlotContent rangePlot(const Result& result) {
    const Curve& curve = result.curves.at("range");
    ShiftPlot plot(result, {QObject::tr("Sample (all overlaps, ±2σ)"), 0, curve.x.back() + curve.x.front() + 1});
    plot.addPoints(curve, Ink::Main);
    return plot.finished();
}

PlotContent sweepPlot(const Result& result) {
    const Curve& shifts = result.curves.at("sweep");
    Curve pixels = result.curves.at("pixels");
    ShiftPlot plot(result, {QObject::tr("Threshold"), -0.01, 1.01});
    // The last few pixels scatter over the whole ambiguity, and would flatten the rest.
    for (std::size_t step = 0; step < shifts.y.size() && pixels.y[step] > pixels.y[0] / 100; ++step)
        plot.include(shifts.y[step]);
    const bool millions = pixels.y[0] >= 2e6;
    for (double& count : pixels.y) count /= millions ? 1e6 : 1e3;
    plot.content().right = {millions ? QObject::tr("Pixels (millions)") : QObject::tr("Pixels (thousands)"), 0,
                            std::max(1e-3, 1.3 * pixels.y[0])};
    plot.content().series = {{Style::Bars, Ink::Faint, pixels.x, pixels.y, {}, true},
                             {Style::Line, Ink::Main, shifts.x, shifts.y}};
    return plot.finished();
}

/// A whole turn of phase is the ambiguity band, which the top axis shows.
PlotContent phasePlot(const Result& result) {
    Curve curve = result.curves.at("phase");
    for (double& share : curve.y) share *= 100;
    const double ambiguity = result.marks.at("ambiguity");
    return {
        .bottom = {QObject::tr("Double difference (rad)"), -std::numbers::pi, std::numbers::pi},
        .left = {QObject::tr("% of kept"), 0, std::max(0.1, 1.15 * *std::max_element(curve.y.begin(), curve.y.end()))},
        .top = {QObject::tr("Lines; wraps at ±%1").arg(ambiguity, 0, 'f', 3), -ambiguity, ambiguity},
        .series = {{Style::Bars, Ink::Main, curve.x, curve.y}},
        .marks = {{Qt::Vertical, 0, {}}}};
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
    connect(sweep_, &Plot::thresholdDragged, this,
            [&document](double at) { document.setParameter("threshold", std::clamp(at, 0.0, 1.0)); });
}

void EsdTab::refresh() {
    const Result* result = document().result();
    const double threshold = document().parameters().number("threshold");
    sweep_->setThreshold(threshold, QString::number(threshold, 'f', 3));
    table_->setTable(result != nullptr ? result->table : Table());
    table_->setEnabled(document().resultIsCurrent());
    if (result == nullptr) {
        for (Plot* plot : {overlaps_, sweep_, phase_, range_}) plot->setContent({});
        return;
    }
    overlaps_->setContent(overlapsPlot(*result));
    sweep_->setContent(sweepPlot(*result));
    range_->setContent(rangePlot(*result));
    // The histogram comes after the rest. Until then the one before stays, greyed.
    PlotContent phase = result->curves.contains("phase") ? phasePlot(*result) : phase_->content();
    const bool current = document().resultIsCurrent() && result->curves.contains("phase");
    for (PlotContent::Series& series : phase.series) series.ink = current ? Ink::Main : Ink::Faint;
    phase_->setContent(phase);
}

QList<SceneOutline> EsdTab::outlines(const Scene& scene) const {
    QList<SceneOutline> outlines;
    const Pair& pair = scene.pair.value();
    for (const Overlap& overlap : pair.overlaps) {
        outlines.push_back({QRectF(0, overlap.sceneLines.first, pair.size.samples, overlap.sceneLines.count()),
                            toQt(pair.nameOf(overlap))});
    }
    return outlines;
}

}  // namespace burstlens
