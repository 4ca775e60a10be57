#pragma once

#include <optional>
#include <string>

#include "app/engine/context.h"
#include "app/io/output/output_file.h"
#include "app/session/window_request.h"
#include "app/window/picture/layer_recipe.h"

namespace burstlens::window {

/// A layer as it goes into a paper: on white, with its title, its dates, its axes, its colour bar and its scale.
struct Figure {
    LayerRecipe recipe;
    std::optional<QRectF> place;  ///< In the scene of the recipe's projection. None for all of the layer.
    bool hasGroundProportions = true;
    std::string title;  ///< By default the layer's.
    Size size = session::defaultPictureSize;
    std::vector<std::string> overlays;  ///< Vector files, for a map.
};

/// Writes a PNG, a PDF whose text and lines are vectors, or a KMZ of all of the layer, by the file's extension. It
/// needs a Qt application, and may run on any thread. The caller commits the file.
void writeFigure(const Figure& figure, const io::OutputFile& file, Context& context);

/// The same for a command, which has no Qt application yet.
void writeRequestedFigure(const session::FigureRequest& request, const io::OutputFile& file, Context& context);

}  // namespace burstlens::window
