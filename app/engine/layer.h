#pragma once

#include <functional>
#include <numbers>
#include <optional>

#include "app/engine/colour_maps.h"
#include "app/engine/grid.h"
#include "app/engine/raster.h"

namespace burstlens {

class ScreenSource;

struct LayerChannel {
    RasterPtr raster;  ///< Null if the layer does without this channel.
    Quantity quantity = Quantity::Value;
    /// Without one, the scale is stretched to the pixels in view.
    std::optional<Range> range;
    /// Multiplies the quantity, as when a phase is shown in centimetres. It is above 0, and only the colour has one.
    float scale = 1;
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
    /// Set if the axis counts things from 0. Its ruler then has only whole numbers, and none above this.
    std::optional<int> count;
};

/// What a layer's values are. Layers with one id share their colour map and limits, and the readout names them alike.
struct Measurand {
    std::string id;  ///< As workspaces store it. Empty for a layer that is the only one of its kind.
    std::string name;
    bool isCyclic = false;                         ///< A phase, which is averaged and subtracted on the circle.
    float period = 2 * std::numbers::pi_v<float>;  ///< Of a phase, in its unit.
    std::string note;                              ///< For the colour bar, such as what one fringe stands for.
};

inline const Measurand coherenceMeasurand{.id = "coherence", .name = "Coherence"};
inline const Measurand phaseMeasurand{.id = "phase", .name = "Phase", .isCyclic = true};
inline const Measurand amplitudeMeasurand{.id = "amplitude", .name = "Amplitude"};
inline const Measurand valueMeasurand{.id = "value", .name = "Value"};

/// The colour of the pixels that a layer's mask hides.
inline constexpr Argb maskedColour = 0xFF23262C;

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
    /// Set if the channels have one pixel for each of those blocks already. It is the size that they cover.
    std::optional<Size> covers;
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
    Measurand measurand;
    /// Fills in the channels, for a layer that takes work to set up. It runs only if the layer is used.
    std::function<void(Layer&, Context&)> complete;

    Layer completed(Context& context) const {
        Layer whole = *this;
        whole.complete = nullptr;
        if (complete) complete(whole, context);
        return whole;
    }

    /// Down and across. Such a layer is drawn with rulers, and fills the view unless it is square.
    std::optional<std::pair<LayerAxis, LayerAxis>> axes;
    bool isSquare = false;
    bool isDifferenceOfPinned = false;  ///< It is B − A of the layer whose id it has.
    /// The values are a power in decibels, so a mean is taken of the power. Differences of decibels are not.
    bool isPower = false;
    /// Whether the inspection's regions and lines lie on this layer's pixels.
    bool takesShapes = true;
    /// Time runs across, at any length. The view zooms along it alone, and stays filled.
    bool isTimeline = false;
    /// Set if frames take their values from this, and do not reduce `colour`'s pixels.
    std::shared_ptr<const ScreenSource> screenSource;
    /// Names a pixel's place for the readout, where two numbers along the axes would not do.
    std::function<std::vector<Fact>(int line, int sample)> describePixel;

    void placeOn(LayerAxis down, LayerAxis across, bool square = false) {
        axes = {std::move(down), std::move(across)};
        isSquare = square;
        grid = {};
        onScene = takesShapes = false;
    }

    Size size() const { return covers.value_or(colour.raster->size()); }

    /// The pixels of a channel that one block of looks averages.
    Size channelLooks() const { return covers ? Size{1, 1} : looks; }
    Grid channelGrid() const { return covers ? grid.inBlocks(looks) : grid; }

    bool liesOnGround() const { return grid.locate && grid.find && grid.spacing && !axes; }
    bool isColourPicture() const { return green.raster != nullptr; }
    /// Names the colour map and the limits that the user has chosen for this layer, and for those like it.
    const std::string& scaleId() const { return measurand.id.empty() ? id : measurand.id; }
    const std::string& quantityName() const { return measurand.name.empty() ? title : measurand.name; }
};

inline constexpr std::array layerChannels{&Layer::colour, &Layer::brightness, &Layer::mask,
                                          &Layer::green,  &Layer::blue,       &Layer::alpha};

}  // namespace burstlens
