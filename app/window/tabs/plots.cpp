#include "app/window/tabs/plots.h"

#include <QObject>
#include <algorithm>
#include <cmath>

#include "app/engine/text.h"
#include "app/window/qt_text.h"

namespace burstlens::window {

double roundDragged(double value) { return parseNumber(roughText(value, 2)).value_or(0); }

PlotContent histogramPlot(const inspections::Curve& curve, const QString& bottom, const QString& left,
                          const std::function<bool(double)>& kept) {
    if (curve.x.empty()) return {};
    PlotContent::Series strong{.style = PlotContent::Style::Bars, .x = curve.x, .y = curve.y};
    PlotContent::Series faint = strong;
    faint.ink = PlotContent::Ink::Faint;
    for (std::size_t bin = 0; bin < curve.x.size() && kept; ++bin) (kept(curve.x[bin]) ? faint : strong).y[bin] = 0;
    const double peak = std::ranges::max(curve.y);
    return {.bottom = axisAround(bottom, {&curve.x}, 0.02),
            .left = {.label = left, .low = 0, .high = peak > 0 ? 1.25 * peak : 1},
            .series = kept ? std::vector{faint, strong} : std::vector{strong}};
}

PlotContent sharesPlot(inspections::Curve shares, const QString& bottom, const std::function<bool(double)>& kept) {
    for (double& share : shares.y) share *= 100;
    PlotContent content = histogramPlot(shares, bottom, QObject::tr("Pixels (%)"), kept);
    content.units = QObject::tr("% of pixels");
    return content;
}

PlotContent::Axis axisAround(const QString& label, const std::vector<const std::vector<double>*>& values, double room) {
    double low = qInf();
    double high = -qInf();
    for (const std::vector<double>* list : values) {
        for (const double value : *list) {
            if (!std::isfinite(value)) continue;
            low = std::min(low, value);
            high = std::max(high, value);
        }
    }
    if (low > high) return {label};
    const double margin = high > low ? room * (high - low) : std::max(1.0, std::abs(low) / 10);
    return {label, low - margin, high + margin};
}

QString withUnit(const QString& name, const std::string& unit) {
    return unit.empty() ? name : QString("%1 (%2)").arg(name, toQt(unit));
}

}  // namespace burstlens::window
