#pragma once

#include "app/engine/frame.h"
#include "app/inspections/inspection.h"
#include "widgets/raster_view.h"

namespace burstlens {

/// All that a worker needs to make a layer as the user chose it.
struct LayerRecipe {
    std::shared_ptr<const Scene> scene;
    const Inspection* inspection = nullptr;
    Parameters parameters;
    std::string layer;
    std::map<std::string, ColourMap> colours;
    /// Stretches that the first view of a raster gave, by its key. Keeping them stops a pan from changing the contrast.
    std::map<std::string, Range> stretches;
    /// A, to compare with.
    std::shared_ptr<const Scene> pinnedScene;
    Parameters pinnedParameters;
    bool subtracts = false;

    std::vector<Layer> layers(Context& context) const;
    /// An unknown name gives the first.
    Layer choose(const std::vector<Layer>& all, Context& context) const;
    Layer make(Context& context) const { return choose(layers(context), context); }
};

/// A widget's pixels, over a part of the scene.
struct Screen {
    Size size;
    Viewport viewport;

    Screen(const QWidget& widget, const QRectF& place);
};

/// Like renderFrame. A layer's `before` is painted first, comes with every frame, and lends its ranges.
void renderBoth(Layer layer, const Screen& screen, Context& context,
                const std::function<void(const Frame&, const std::optional<Frame>& before)>& show);

/// Shares the frame's memory.
ScenePicture pictureOf(const Frame& frame);

}  // namespace burstlens
