#pragma once

#include <optional>

#include "app/engine/frame.h"

namespace burstlens {

/// A provisional frame of a layer's `visible` pixels, whose final cells will be of `factor`. Nothing if the final frame
/// comes soon enough, or if no part of the layer can be had quickly.
std::optional<Frame> renderPreview(const Layer& layer, Region visible, Size factor, Viewport viewport, Size screen,
                                   Context& context);

/// A card is through a huge view in a moment if it holds the inputs. This is for when it turns out to wait for files.
std::optional<Frame> renderLatePreview(const Layer& layer, Region visible, Viewport viewport, Size screen,
                                       Context& context);

}  // namespace burstlens
