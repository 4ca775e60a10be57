#include "app/window/tabs/esd/esd_plots.h"

#include <QObject>
#include <algorithm>
#include <cmath>
#include <vector>

#include "app/inspections/esd/diagnosis.h"
#include "app/inspections/result.h"
#include "app/window/qt_text.h"
#include "app/window/tabs/plots.h"
#include "widgets/look/numbers.h"

namespace burstlens::window {
namespace {

class ShiftPlot {
public:
    ShiftPlot(const inspections::EsdFindings& found, const QString& units, PlotContent::Axis bottom)
        : content{.units = units,
                  .bottom = std::move(bottom),
                  .left = {.label = QObject::tr("Shift (lines)"), .low = qInf(), .high = -qInf()}} {
        const inspections::Shift& combined = found.before.combined;
        const double ambiguity = combined.estimate.ambiguityLines();
        if (combined.shift)
            content.band = {.at = inspections::toleranceLines,
                            .label = QObject::tr("Tolerance ±%1").arg(inspections::toleranceLines),
                            .ink = PlotContent::Ink::Good,
                            .labelOnRight = true};
        for (const double edge : {-ambiguity, ambiguity})
            content.marks.push_back({.at = edge, .label = QObject::tr("Wraps")});
        if (found.trueShiftLines)
            content.marks.push_back({.at = *found.trueShiftLines, .label = QObject::tr("Truth"), .labelOnRight = true});
        include(combined.shift.value_or(0));
    }

    /// Widens the axis to hold the value.
    void include(double shift) {
        content.left.low = std::fmin(content.left.low, shift);
        content.left.high = std::fmax(content.left.high, shift);
    }

    /// With two standard errors.
    PlotContent::Series& add(const inspections::Curve& curve, PlotContent::Style style) {
        std::vector<double> errors = curve.sigma;
        for (std::size_t index = 0; index < errors.size(); ++index) {
            errors[index] *= 2;
            for (const double side : {0, -1, 1}) include(curve.y[index] + (side != 0 ? side * errors[index] : 0));
        }
        return content.series.emplace_back(
            PlotContent::Series{.style = style, .x = curve.x, .y = curve.y, .error = errors});
    }

    PlotContent finished() const {
        PlotContent padded = content;
        const double span = std::max(inspections::toleranceLines, padded.left.high - padded.left.low);
        padded.left.low -= 0.12 * span;
        padded.left.high += 0.3 * span;
        return padded;
    }

    PlotContent content;
};

}  // namespace

QString overlapName(const SegmentLayout& layout, const Overlap& overlap) {
    return toQt(layout.nameOf(overlap)).replace('-', "–");
}

PlotContent overlapsPlot(const inspections::EsdFindings& found) {
    const inspections::Curve shifts = inspections::shiftByOverlap(found.before);
    ShiftPlot plot(found, QObject::tr("lines"),
                   {.label = QObject::tr("Overlap, with ±2σ"), .low = -0.7, .high = shifts.x.back() + 0.5});
    plot.include(-inspections::toleranceLines);
    plot.include(inspections::toleranceLines);
    PlotContent::Series& points = plot.add(shifts, PlotContent::Style::Points);
    for (std::size_t index = 0; index < shifts.y.size(); ++index)
        points.labels << signedDecimalText(shifts.y[index], decimalsForError(shifts.sigma[index]));
    if (found.after) {
        points.name = QObject::tr("Before");
        PlotContent::Series& after = plot.add(inspections::shiftByOverlap(*found.after), PlotContent::Style::Points);
        after.ink = PlotContent::Ink::Second;
        after.name = QObject::tr("After");
    }
    // The points' own labels lie along the truth's line.
    if (found.trueShiftLines) plot.content.marks.back().label.clear();
    for (const Overlap& overlap : found.layout.overlaps) plot.content.categories << overlapName(found.layout, overlap);
    return plot.finished();
}

PlotContent alongRangePlot(const inspections::EsdFindings& found) {
    ShiftPlot plot(
        found, QObject::tr("lines ±2σ, by sample"),
        {.label = QObject::tr("Sample, of all overlaps, with ±2σ"), .low = 0, .high = 1.0 * found.layout.size.samples});
    if (plot.content.band) plot.content.band->label.clear();
    plot.add(found.shiftAlongRange(),
             found.alongRange.size() > 1 ? PlotContent::Style::Band : PlotContent::Style::Points);
    if (found.trueShiftLines) plot.content.marks.back().label.clear();
    return plot.finished();
}

PlotContent sweepPlot(const inspections::EsdFindings& found) {
    const inspections::Curve shifts = found.shiftByThreshold();
    const inspections::Curve pixels = found.pixelsByThreshold();
    ShiftPlot plot(found, QObject::tr("lines"), {.label = QObject::tr("Threshold"), .low = -0.01, .high = 1.01});
    // The last few pixels scatter over the whole ambiguity, and would flatten the rest.
    for (std::size_t step = 0; step < shifts.y.size() && pixels.y[step] > pixels.y[0] / 100; ++step)
        plot.include(shifts.y[step]);
    plot.content.series = {{.x = shifts.x, .y = shifts.y}};
    plot.content.threshold = {.orientation = Qt::Vertical,
                              .at = found.selection.threshold,
                              .label = decimalText(found.selection.threshold, 3)};
    return plot.finished();
}

std::optional<PlotContent> doubleDifferencePlot(const inspections::EsdFindings& found) {
    if (!found.phaseHistogram) return std::nullopt;
    const double ambiguity = found.before.combined.estimate.ambiguityLines();
    PlotContent content =
        sharesPlot(*found.phaseHistogram,
                   QObject::tr("Double difference (rad), where ±π is ±%1 line").arg(numberText(ambiguity, 2)));
    content.units = QObject::tr("% of kept, by rad");
    content.marks = {{.orientation = Qt::Vertical, .at = 0}};
    return content;
}

}  // namespace burstlens::window
