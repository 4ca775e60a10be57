#pragma once

#include <optional>

#include "app/engine/raster.h"
#include "gpu/display/palettes.h"

namespace burstlens {

struct LayerChannel {
    RasterPtr raster;  ///< Null if the layer does without this channel.
    Quantity quantity = Quantity::Value;
    /// Without one, the scale is stretched to the pixels in view.
    std::optional<Range> range;
};

/// A raster with the way to show it. Its channels have the same size.
struct Layer {
    std::string id;
    std::string title;
    std::string unit;
    ColourMap colourMap = ColourMap::Ocean;
    LayerChannel colour;
    LayerChannel brightness;
    /// Hides the pixels at which it is below the low end of its range.
    LayerChannel mask;
    /// The brightness shows in grey where the colour has no data, and does not darken the colour.
    bool backdrop = false;
    /// The layer is shown in blocks of this many pixels, however far it is zoomed in.
    Size looks{1, 1};
};

}  // namespace burstlens
