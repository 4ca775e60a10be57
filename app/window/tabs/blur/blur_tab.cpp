#include "app/window/tabs/blur/blur_tab.h"

#include <QLineF>
#include <QList>
#include <QObject>
#include <QPolygonF>
#include <algorithm>

#include "app/engine/picture.h"
#include "app/inspections/blur/findings.h"
#include "app/window/qt_text.h"
#include "app/window/tabs/plots.h"
#include "widgets/look/numbers.h"
#include "widgets/picture/marks.h"
#include "widgets/plot/plot_content.h"

namespace burstlens::window {
namespace {

PlotContent kernelPlot(const inspections::BlurFindings& found) {
    constexpr std::size_t mostPoints = 40;
    const inspections::Curve& kernel = found.kernel;
    PlotContent content{
        .units = QObject::tr("weight, by px"),
        .bottom = axisAround(QObject::tr("From the centre (px)"), {&kernel.x}),
        .left = {.label = QObject::tr("Weight"), .low = 0, .high = 1.15 * kernel.y[kernel.y.size() / 2]},
        .series = {{.x = kernel.x, .y = kernel.y}}};
    if (kernel.x.size() < mostPoints)
        content.series.push_back({.style = PlotContent::Style::Points, .x = kernel.x, .y = kernel.y});
    return content;
}

PlotContent beforeAndAfterPlot(const inspections::BlurFindings& found) {
    return {.bottom = axisAround(QObject::tr("Along the line (px)"), {&found.before.x}, 0),
            .left = axisAround(withUnit(QObject::tr("Value"), found.unit), {&found.before.y, &found.after.y}),
            .series = {{.style = PlotContent::Style::Thin,
                        .ink = PlotContent::Ink::Faint,
                        .x = found.before.x,
                        .y = found.before.y,
                        .name = QObject::tr("Original")},
                       {.x = found.after.x, .y = found.after.y, .name = QObject::tr("Blurred")}}};
}

QLineF profileLine(const inspections::BlurFindings& found) {
    return QLineF(found.profileEnds.at(0).x, found.profileEnds.at(0).y, found.profileEnds.at(1).x,
                  found.profileEnds.at(1).y)
        .translated(0.5, 0.5);
}

}  // namespace

BlurTab::BlurTab(const TabParts& parts) : Tab(parts, tr("RMS difference"), {"source", "sigma", "radius", "profile"}) {
    using Findings = inspections::BlurFindings;
    markOnPicture(addPlot<Findings>("blur-profile", tr("Profile"), beforeAndAfterPlot, 4), [this](double distance) {
        const QLineF line = profileLine(*findings<Findings>());
        return QPolygonF(QList{line.pointAt(distance / std::max(1e-9, line.length()))});
    });
    addPlot<Findings>("blur-kernel", tr("Kernel"), kernelPlot);
}

void BlurTab::fillAnswer(const inspections::Result& result, Answer& answer) const {
    const auto& found = *result.findings<inspections::BlurFindings>();
    answer.value = found.rmsDifference;
    answer.number = numberText(found.rmsDifference.value_or(qQNaN()));
    answer.aside = found.unit.empty() && found.type != StoredType::Float32 ? tr("grey levels") : toQt(found.unit);
    answer.facts = {
        {tr("Holes"), found.holes > 0 ? decimalText(static_cast<double>(found.holes), 0) + " px" : tr("None")},
        {tr("Kernel"),
         (found.isGaussian ? tr("Gaussian, σ = %1 px") : tr("Binomial, σ = %1 px")).arg(numberText(found.sigmaPixels))},
        {tr("Largest difference"), numberText(found.largestDifference.value_or(qQNaN()))}};
}

Annotations annotateProfile(const Annotated& subject) {
    const auto* found = subject.findings<inspections::BlurFindings>();
    // A line that the user drew is shown as a shape.
    if (found == nullptr || found->profileIsAsked) return {};
    return {.marks = [line = profileLine(*found)](const QRectF&) { return Marks{.lines = {{line, 0xFFFFFFFF}}}; }};
}

}  // namespace burstlens::window
