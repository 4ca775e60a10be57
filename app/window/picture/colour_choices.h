#pragma once

#include <map>
#include <string>

#include "app/engine/colour_maps.h"
#include "app/engine/frame.h"
#include "app/engine/layer.h"
#include "app/session/workspace.h"

namespace burstlens::window {

/// The colour maps and limits of all layers. Those of one quantity share theirs.
class ColourChoices {
public:
    ColourChoices() = default;
    explicit ColourChoices(const session::ViewState& stored) : colours_(stored.colours), limits_(stored.limits) {}
    void storeIn(session::ViewState& view) const;

    /// Takes what the style names, for the layer and those like it.
    void take(const Layer& layer, const session::ColourStyle& style);
    session::ColourStyle styleOf(const Layer& layer) const;
    void applyTo(Layer& layer) const;

    /// Keeps the limits that a frame found for itself, so that a pan does not change the contrast.
    void keepStretches(const Frame& frame, const Layer& layer);
    void forgetStretches() { stretches_.clear(); }
    void forgetLimits() { limits_.clear(); }
    void forgetLimitsOf(const Layer& layer) { limits_.erase(layer.scaleId()); }

private:
    std::map<std::string, ColourMap> colours_;
    std::map<std::string, Range> limits_;
    std::map<std::string, Range> stretches_;
};

}  // namespace burstlens::window
