#pragma once

#include "app/window/picture/layer_recipe.h"

namespace burstlens::window {

/// Writes a layer in its colours as a KMZ, with the colour bar in a corner. The task's map may give the size of a
/// pixel. The caller commits the file.
void writeGlobePicture(const LayerRecipe& recipe, const std::string& title, const std::string& description,
                       const io::OutputFile& file, Context& context);

}  // namespace burstlens::window
