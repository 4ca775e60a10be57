#pragma once

#include "app/engine/frame.h"

namespace burstlens {

/// Shows provisional frames of a layer's `visible` pixels, whose final cells will be of `factor`. It shows none if the
/// final frame comes soon enough, or if no part of the layer can be had quickly.
void renderPreview(const Layer& layer, Region visible, Size factor, Viewport viewport, Size screen, Context& context,
                   const ShowFrame& show);

/// A card is through a huge view in a moment if it holds the inputs. This is for when it turns out to wait for files.
void renderLatePreview(const Layer& layer, Region visible, Viewport viewport, Size screen, Context& context,
                       const ShowFrame& show);

}  // namespace burstlens
