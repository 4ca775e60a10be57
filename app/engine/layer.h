#pragma once

#include <functional>
#include <optional>

#include "app/engine/colour_maps.h"
#include "app/engine/grid.h"
#include "app/engine/raster.h"

namespace burstlens {

struct LayerChannel {
    RasterPtr raster;  ///< Null if the layer does without this channel.
    Quantity quantity = Quantity::Value;
    /// Without one, the scale is stretched to the pixels in view.
    std::optional<Range> range;
};

struct LayerLabel {
    Region place;
    std::string text;
    bool marked = false;
};

/// What a layer's lines or samples stand for, where that is not a place in the scene.
struct LayerAxis {
    std::string title;
    double origin = 0;  ///< At the first pixel's outer edge.
    double step = 1;
};

/// A raster with the way to show it. Its channels have the same size.
struct Layer {
    std::string id;
    std::string title;
    std::string unit;
    ColourMap colourMap = ColourMap::Viridis;
    LayerChannel colour;
    LayerChannel brightness;
    /// Hides the pixels at which it is below the low end of its range.
    LayerChannel mask;
    /// The brightness shows in grey where the colour has no data, and does not darken the colour.
    bool backdrop = false;
    /// The layer is shown in blocks of this many pixels, however far it is zoomed in.
    Size looks{1, 1};
    /// With these two, `colour` is the red of a colour picture.
    LayerChannel green;
    LayerChannel blue;
    LayerChannel alpha;
    /// Shown left of a swipe line. Ranges that this layer leaves open are taken from it.
    std::shared_ptr<const Layer> before;
    std::string afterTitle;  ///< Right of that line.

    /// False if the pixels do not lie where the scene's do, as in a wavelet band.
    bool onScene = true;
    Grid grid;  ///< Of its own pixels, before the looks.

    /// The values that the pointer reads, where they are not those that are painted.
    std::vector<RasterPtr> readout;
    std::vector<LayerLabel> labels;
    std::string scaleTitle;  ///< Beside the colour bar, where the title would mislead.
    /// Fills in the channels, for a layer that takes work to set up. It runs only if the layer is used.
    std::function<void(Layer&, Context&)> complete;

    Layer completed(Context& context) const {
        Layer whole = *this;
        whole.complete = nullptr;
        if (complete) complete(whole, context);
        return whole;
    }

    /// Down and across. Such a layer is drawn with rulers, and `shape` is its height over its width.
    std::optional<std::pair<LayerAxis, LayerAxis>> axes;
    double shape = 0;
    /// The values are a power in decibels, so a mean is taken of the power. Differences of decibels are not.
    bool isPower = false;
    /// Whether the inspection's regions and lines lie on this layer's pixels.
    bool takesShapes = true;

    void placeOn(LayerAxis down, LayerAxis across, double heightOverWidth = 0.65) {
        axes = {std::move(down), std::move(across)};
        shape = heightOverWidth;
        grid = {};
        onScene = takesShapes = false;
    }

    Size size() const { return colour.raster->size(); }
};

inline constexpr std::array layerChannels{&Layer::colour, &Layer::brightness, &Layer::mask,
                                          &Layer::green,  &Layer::blue,       &Layer::alpha};

}  // namespace burstlens
