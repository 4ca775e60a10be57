#include "app/window/picture/colour_choices.h"

namespace burstlens::window {
namespace {

constexpr std::size_t mostStretches = 256;

/// A difference can have any size, so each is stretched for itself.
std::string stretchKey(const Layer& layer, const LayerChannel& channel) {
    const bool isShared = &channel == &layer.colour && !layer.measurand.id.empty() && !layer.isColourPicture() &&
                          layer.colourMap != ColourMap::Coolwarm;
    return isShared ? layer.measurand.id + ' ' + layer.unit : channel.raster->key();
}

/// Workspaces may name a map by a layer's id. That never held for a phase, nor for B − A.
bool goesById(const Layer& layer) { return !layer.measurand.isCyclic && !layer.isDifferenceOfPinned; }

}  // namespace

void ColourChoices::storeIn(session::ViewState& view) const {
    view.colours = colours_;
    view.limits = limits_;
}

void ColourChoices::take(const Layer& layer, const session::ColourStyle& style) {
    if (style.colours && goesById(layer)) colours_.erase(layer.id);
    if (style.colours) colours_[layer.scaleId()] = *style.colours;
    if (style.limits) limits_[layer.scaleId()] = *style.limits;
}

session::ColourStyle ColourChoices::styleOf(const Layer& layer) const {
    session::ColourStyle style;
    if (colours_.contains(layer.scaleId())) style.colours = colours_.at(layer.scaleId());
    if (colours_.contains(layer.id) && goesById(layer)) style.colours = colours_.at(layer.id);
    if (limits_.contains(layer.scaleId())) style.limits = limits_.at(layer.scaleId());
    return style;
}

void ColourChoices::applyTo(Layer& layer) const {
    const session::ColourStyle style = styleOf(layer);
    layer.colourMap = style.colours.value_or(layer.colourMap);
    if (style.limits) layer.colour.range = layer.green.range = layer.blue.range = style.limits;
    for (const auto member : layerChannels) {
        LayerChannel& channel = layer.*member;
        if (channel.raster && !channel.range && stretches_.contains(stretchKey(layer, channel)))
            channel.range = stretches_.at(stretchKey(layer, channel));
    }
}

void ColourChoices::keepStretches(const Frame& frame, const Layer& layer) {
    if (frame.kind != FrameKind::Final || !frame.rangesKnown) return;
    if (stretches_.size() > mostStretches) stretches_.clear();
    for (std::size_t index = 0; index < layerChannels.size(); ++index) {
        const LayerChannel& channel = layer.*layerChannels.at(index);
        if (channel.raster && !channel.range) stretches_[stretchKey(layer, channel)] = frame.ranges.at(index);
    }
}

}  // namespace burstlens::window
