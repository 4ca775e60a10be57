#pragma once

#include <functional>

#include "app/engine/layer.h"

namespace burstlens {

enum class FrameKind {
    Provisional,  ///< The whole view, from a file's overview or from exact values in some places.
    Partial,      ///< The top of the view, final. It goes over the frame before it.
    Final,
};

struct Frame {
    FrameKind kind = FrameKind::Final;
    Tile pixels;  ///< Argb, on the host. A provisional frame may have fewer than the screen.
    Viewport viewport;
    /// In the order of `layerChannels`.
    std::array<Range, layerChannels.size()> ranges;
    /// False if a range was left to the pixels in view, and there were none.
    bool rangesKnown = true;
};

using ShowFrame = std::function<void(const Frame&)>;

/// Paints a layer for a screen, and calls `show` with the final frame. If that takes long, `show` first gets
/// provisional and partial frames. The viewport is in the scene's pixels. The reduced pixels are cached, so another
/// colour map, range or threshold only paints again.
void renderFrame(const Layer& layer, Viewport viewport, Size screen, Context& context, const ShowFrame& show);

/// An even choice of the values in a view, as they are painted. It costs little once the view's frame has been
/// rendered.
std::vector<float> valuesInView(const Layer& layer, Viewport viewport, Size screen, Context& context);

}  // namespace burstlens
