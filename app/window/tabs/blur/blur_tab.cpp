#include "app/window/tabs/blur/blur_tab.h"

#include "app/inspections/blur/findings.h"

namespace burstlens::window {
namespace {

using Ink = PlotContent::Ink;
using Style = PlotContent::Style;

PlotContent kernelPlot(const inspections::Curve& kernel) {
    constexpr std::size_t mostPoints = 40;
    const double peak = kernel.y[kernel.y.size() / 2];
    PlotContent content{.bottom = axisAround(QObject::tr("Pixels from the centre"), {&kernel.x}),
                        .left = {.label = QObject::tr("Weight"), .low = 0, .high = 1.15 * peak},
                        .series = {{.x = kernel.x, .y = kernel.y}}};
    if (kernel.x.size() < mostPoints) content.series.push_back({.style = Style::Points, .x = kernel.x, .y = kernel.y});
    return content;
}

PlotContent beforeAndAfterPlot(const inspections::Curve& before, const inspections::Curve& after) {
    return {.bottom = axisAround(QObject::tr("Pixels along the line"), {&before.x}, 0),
            .left = axisAround(QObject::tr("Value"), {&before.y, &after.y}),
            .series = {{.ink = Ink::Faint, .x = before.x, .y = before.y, .name = QObject::tr("Original")},
                       {.ink = Ink::Second, .x = after.x, .y = after.y, .name = QObject::tr("Blurred")}}};
}

}  // namespace

BlurTab::BlurTab(Document& document, LayerView& picture)
    : Tab(document, picture), kernel_(new Plot("blur-kernel")), profile_(new Plot("blur-profile")) {
    arrange({kernel_, profile_}, {1, 3});
}

void BlurTab::refresh() {
    const auto* found = findings<inspections::BlurFindings>();
    kernel_->setContent(found != nullptr ? kernelPlot(found->kernel) : PlotContent());
    profile_->setContent(found != nullptr ? beforeAndAfterPlot(found->before, found->after) : PlotContent());
}

MarkOverlay::Source BlurTab::marks(const inspections::Result& result, const inspections::Parameters&) const {
    const auto* found = result.findings<inspections::BlurFindings>();
    // A line that the user drew is shown as a shape.
    if (found == nullptr || found->profileIsAsked) return nullptr;
    const Point start = found->profileEnds.at(0);
    const Point end = found->profileEnds.at(1);
    const QLineF line(start.x, start.y + 0.5, end.x + 1, end.y + 0.5);
    return [line](const QRectF&) { return Marks{.lines = {{line, 0xFFFFA23E}}}; };
}

}  // namespace burstlens::window
