#pragma once

#include <QList>
#include <optional>

#include "app/engine/grid.h"
#include "app/engine/layer.h"
#include "app/inspections/result.h"
#include "app/session/task.h"
#include "app/window/picture/mark_overlay.h"
#include "widgets/look/tag.h"
#include "widgets/picture/colour_bar.h"
#include "widgets/picture/outlines.h"
#include "widgets/picture/rulers.h"

namespace burstlens::window {

/// What is drawn over a layer, in the window and in a figure.
struct Annotations {
    MarkOverlay::Source marks;
    QList<SceneOutline> outlines;
    Tag legend;
};

/// What there is to annotate.
struct Annotated {
    const session::Task& task;
    const inspections::Result* result;  ///< Null until there is one.
    const Layer& layer;

    template <class Findings>
    const Findings* findings() const {
        return result != nullptr ? result->findings<Findings>() : nullptr;
    }
};

QList<SceneOutline> labelsOf(const Layer& layer);
/// Down and across, or none for a layer whose pixels lie in a scene.
QList<Ruler> rulersOf(const Layer& layer);
ColourScale colourScaleOf(const Layer& layer, Range limits);

/// How much taller than wide a pixel is on the ground. 1 if that is not known.
double groundAspect(const std::optional<PixelSpacing>& spacing);

/// A named dot in the middle of a pixel.
inline SceneOutline spotAt(Point pixel, const QString& label) {
    return {.place = {pixel.x + 0.5, pixel.y + 0.5, 0, 0}, .label = label, .style = SceneOutline::Style::Spot};
}

}  // namespace burstlens::window
