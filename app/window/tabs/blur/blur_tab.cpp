#include "app/window/tabs/blur/blur_tab.h"

#include "gpu/image/image.h"

namespace burstlens {

using Ink = PlotContent::Ink;
using Style = PlotContent::Style;

BlurTab::BlurTab(Document& document, LayerView& picture)
    : Tab(document, picture), kernel_(new Plot("blur-kernel")), profile_(new Plot("blur-profile")) {
    arrange({kernel_, profile_}, {1, 3});
}

void BlurTab::refresh() {
    const Result* result = document().result();
    if (result == nullptr) {
        for (Plot* plot : {kernel_, profile_}) plot->setContent({});
        return;
    }
    const Curve& kernel = result->curves.at("kernel");
    PlotContent weights{axisAround(tr("Pixels from the centre"), {&kernel.x}),
                        {tr("Weight"), 0, 1.15 * kernel.y[kernel.y.size() / 2]}};
    weights.series = {{Style::Line, Ink::Main, kernel.x, kernel.y}};
    if (kernel.x.size() < 40) weights.series.push_back({Style::Points, Ink::Main, kernel.x, kernel.y});
    kernel_->setContent(weights);

    const Curve& before = result->curves.at("before");
    const Curve& after = result->curves.at("after");
    PlotContent values{axisAround(tr("Pixels along the line"), {&before.x}, 0),
                       axisAround(tr("Value"), {&before.y, &after.y})};
    values.series = {{.ink = Ink::Faint, .x = before.x, .y = before.y, .name = tr("Original")},
                     {.ink = Ink::Second, .x = after.x, .y = after.y, .name = tr("Blurred")}};
    profile_->setContent(values);
}

MarkOverlay::Source BlurTab::marks(const Result& result, const Parameters& parameters) const {
    // A line that the user drew is shown as a shape.
    const auto* ends = std::any_cast<std::vector<Point>>(&result.details);
    if (ends == nullptr || !parameters.isDefault("profile")) return nullptr;
    return [line = QLineF((*ends)[0].x, (*ends)[0].y + 0.5, (*ends)[1].x + 1, (*ends)[1].y + 0.5)](const QRectF&) {
        return Marks{{}, {{line, 0xFFFFA23E}}};
    };
}

}  // namespace burstlens
