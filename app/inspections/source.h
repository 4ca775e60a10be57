#pragma once

#include "app/inspections/inspection.h"

/// What an image inspection works on: the scene's own picture, or a layer of another inspection.
namespace burstlens {

/// As text: INSPECTION:LAYER, and then ",name=value" for each parameter that is not at its default. The other
/// inspection's own source comes last, and takes the rest of the text.
struct LayerSource {
    const Inspection* inspection = nullptr;
    std::string layer;
    Parameters parameters;

    /// Throws InvalidArgument.
    static LayerSource parse(const std::string& text);
    std::string text() const;
    /// Whether the inspection is this one, or one further up the chain.
    bool uses(const Inspection& other) const;
};

Parameter sourceParameter();

Picture sourcePicture(const Scene& scene, const Parameters& parameters, Context& context);
/// A layer's values, with its looks and its mask.
Picture pictureOfLayer(const Layer& layer, const Scene& scene);

/// From black to white: the picture's range if it has one, with unknown bits counted from the largest value. Else from
/// the least to the most of its shown bands. Never empty.
Range fullRangeOf(const Picture& picture, Context& context);

}  // namespace burstlens
