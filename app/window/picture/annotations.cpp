#include "app/window/picture/annotations.h"

#include <QString>
#include <algorithm>

#include "app/window/qt_text.h"

namespace burstlens::window {

QList<SceneOutline> labelsOf(const Layer& layer) {
    QList<SceneOutline> labels;
    for (const auto& [place, text, marked] : layer.labels) {
        labels.push_back({.place = QRectF(place.sample, place.line, place.samples, place.lines),
                          .label = toQt(text),
                          .style = marked ? SceneOutline::Style::Marked : SceneOutline::Style::Box});
    }
    return labels;
}

QList<Ruler> rulersOf(const Layer& layer) {
    if (!layer.axes) return {};
    const auto ruler = [](const LayerAxis& axis) {
        return Ruler{toQt(axis.title), axis.origin, axis.step, axis.count};
    };
    return {ruler(layer.axes->first), ruler(layer.axes->second)};
}

ColourScale colourScaleOf(const Layer& layer, Range limits) {
    return {.quantity = toQt(layer.quantityName()),
            .unit = layer.readout.empty() ? toQt(layer.unit) : QString(),
            .note = toQt(layer.measurand.note),
            .ramp = ColourScale::rampOf(paletteOf(layer.colourMap)),
            .low = limits.low,
            .high = limits.high};
}

double groundAspect(const std::optional<PixelSpacing>& spacing) {
    return spacing ? std::clamp(spacing->line / spacing->sample, 0.01, 100.0) : 1;
}

}  // namespace burstlens::window
