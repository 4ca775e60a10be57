#pragma once

#include <optional>

#include "app/engine/frame.h"

namespace burstlens {

/// A provisional frame of a layer's `visible` pixels, whose final cells will be of `factor`. Nothing if the final frame
/// comes soon enough, or if no part of the layer can be had quickly.
std::optional<Frame> renderPreview(const Layer& layer, Region visible, Size factor, Viewport viewport, Size screen,
                                   Context& context);

}  // namespace burstlens
