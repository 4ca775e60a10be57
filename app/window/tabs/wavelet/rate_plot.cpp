#include "app/window/tabs/wavelet/rate_plot.h"

#include <QObject>
#include <algorithm>
#include <cmath>

#include "app/window/tabs/plots.h"
#include "widgets/look/numbers.h"

namespace burstlens::window {
namespace {

/// A lossless point has no finite PSNR, and is left out.
void addRatePoint(PlotContent::Series& series, double bitsPerPixel, std::optional<double> psnrDb) {
    if (!psnrDb || !std::isfinite(*psnrDb)) return;
    series.x.push_back(bitsPerPixel);
    series.y.push_back(*psnrDb);
}

PlotContent::Series rateSeries(std::vector<inspections::RatePoint> points, bool againstClean, PlotContent::Ink ink,
                               const QString& name) {
    std::ranges::sort(points, {}, &inspections::RatePoint::bitsPerPixel);
    PlotContent::Series series{.ink = ink, .name = name};
    for (const inspections::RatePoint& point : points)
        addRatePoint(series, point.bitsPerPixel, againstClean ? point.psnrCleanDb : point.psnrDb);
    return series;
}

}  // namespace

PlotContent ratePlot(const inspections::RateCurves& curves, const inspections::WaveletFindings& found, double step) {
    using Ink = PlotContent::Ink;
    const double rate = found.bitsPerPixel.value();
    const bool againstClean = found.clean.has_value();
    PlotContent content{.units = curves.isSampled ? QObject::tr("dB by bit/px, sampled") : QObject::tr("dB by bit/px")};
    if (curves.byThreshold.empty()) {
        content.series = {rateSeries(curves.byStep, againstClean, Ink::Main, {})};
    } else {
        content.series = {rateSeries(curves.byStep, againstClean, Ink::Main, QObject::tr("Step")),
                          rateSeries(curves.byThreshold, againstClean, Ink::Second, QObject::tr("Threshold"))};
    }
    content.series.push_back({.style = PlotContent::Style::Points});
    addRatePoint(content.series.back(), rate, againstClean ? found.clean->psnrDb : found.psnrDb);

    std::vector<const std::vector<double>*> scores;
    for (const PlotContent::Series& series : content.series) scores.push_back(&series.y);
    // A float's rounding alone gives well over 100 dB, which would flatten the curves.
    if (!againstClean && found.psnrDb.value_or(0) > 100) scores.pop_back();
    content.left = axisAround(
        againstClean ? QObject::tr("PSNR against the clean picture (dB)") : QObject::tr("PSNR against the input (dB)"),
        scores);
    content.left.high += (content.left.high - content.left.low) / 6;  // Room for the line's label.
    content.bottom = {.label = QObject::tr("Rate (bit/px)"),
                      .low = 0,
                      .high = 1.08 * std::max({rate, curves.byStep.front().bitsPerPixel, 0.01})};
    content.threshold = {
        .orientation = Qt::Vertical,
        .at = rate,
        .label = step > 0 ? QObject::tr("Step %1").arg(numberText(step)) : QObject::tr("Drag to compress")};
    return content;
}

double stepForRate(const inspections::RateCurves& curves, double bitsPerPixel) {
    const std::vector<inspections::RatePoint>& points = curves.byStep;
    const auto coarser = std::ranges::find_if(
        points, [bitsPerPixel](const inspections::RatePoint& point) { return point.bitsPerPixel <= bitsPerPixel; });
    if (coarser == points.begin()) return 0;
    if (coarser == points.end()) return points.back().setting;
    // The rate falls about evenly with the step's logarithm.
    const inspections::RatePoint& finer = *(coarser - 1);
    const double share = (finer.bitsPerPixel - bitsPerPixel) / (finer.bitsPerPixel - coarser->bitsPerPixel);
    return finer.setting * std::pow(coarser->setting / finer.setting, share);
}

}  // namespace burstlens::window
