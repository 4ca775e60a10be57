#pragma once

#include <QWidget>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/engine/context.h"
#include "app/engine/frame.h"
#include "app/engine/layer.h"
#include "app/io/output/output_file.h"
#include "app/session/task.h"
#include "app/session/workspace.h"
#include "app/window/picture/colour_choices.h"
#include "app/window/picture/projection.h"
#include "widgets/picture/raster_view.h"

namespace burstlens::window {

/// A layer, ready to be drawn.
struct ChosenLayer {
    Layer layer;
    /// Whether it is compared with the pinned result: that lies before it, or it is their difference.
    bool isCompared = false;
};

/// All that a worker needs to make a layer as the user chose it.
struct LayerRecipe {
    session::Task task;
    std::string layer;  ///< An unknown name gives the first.
    ColourChoices colours;
    session::ColourStyle style;           ///< For the chosen layer, whatever its scale turns out to be.
    std::optional<session::Task> pinned;  ///< A, to compare with.
    bool subtracts = false;
    session::Orientation orientation = session::Orientation::AsStored;
    std::optional<MapSheet> sheet;

    Projection projectionOf(const Layer& chosen) const { return {orientation, chosen, sheet}; }

    std::vector<Layer> layers(Context& context) const;
    ChosenLayer choose(const std::vector<Layer>& all, Context& context) const;
    Layer make(Context& context) const { return choose(layers(context), context).layer; }
    /// Writes the layer's values. The record of a difference has the parameters of both sides.
    void write(const io::OutputFile& file, Context& context) const;
};

/// The last frame of a layer's `before`, which a slider does not change. For one thread.
struct KeptFrame {
    std::string key;
    std::optional<Frame> frame;
};

/// Like renderFrame. A layer's `before` is painted first, unless `kept` has it. It comes with every frame, and lends
/// its ranges.
void renderBoth(Layer layer, const Projection& projection, const Screen& screen, Context& context,
                const std::function<void(const Frame&, const std::optional<Frame>& before)>& show,
                KeptFrame* kept = nullptr);

/// Shares the frame's memory.
ScenePicture pictureOf(const Frame& frame);

/// Whether two pictures lie at one place and are alike in every pixel.
bool haveSamePixels(const ScenePicture& first, const ScenePicture& second);

}  // namespace burstlens::window
