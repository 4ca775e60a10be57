#pragma once

#include "app/engine/stage.h"

namespace burstlens {

/// An operator with several Float32 outputs, which are computed together, and always in whole lines.
struct PlanesRecipe {
    std::string name;
    std::vector<Size> sizes;
    /// Their `needs` get the lines that are wanted, with the first plane's width.
    std::vector<StageInput> inputs;
    /// A plane's view is empty where the plane has none of those lines.
    std::function<void(std::span<const Tile> inputs, std::span<const View<float>> planes, Stream& stream)> compute;
};

/// The first plane has the most lines. A plane without pixels is null.
std::vector<RasterPtr> makePlanes(PlanesRecipe recipe);

}  // namespace burstlens
