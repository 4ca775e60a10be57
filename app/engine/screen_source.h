#pragma once

#include "app/engine/frame.h"

namespace burstlens {

/// Makes a layer's values for each view, where averaging its pixels would not do. A spectrogram keeps each screen
/// pixel's peak, and its transforms overlap more as the view zooms in.
class ScreenSource {
public:
    /// Gets a Float32 tile of the screen's size, on the context's device.
    using Show = std::function<void(const Tile& values, FrameKind kind)>;

    ScreenSource() = default;
    ScreenSource(const ScreenSource&) = delete;
    ScreenSource& operator=(const ScreenSource&) = delete;
    virtual ~ScreenSource() = default;

    /// Calls `show` with the final values, and before that with provisional ones if they take long.
    virtual void draw(Viewport viewport, Size screen, Context& context, const Show& show) const = 0;
    /// Fills the cache with what other settings would need for this view, where that is quick. It yields to other jobs.
    virtual void prepareAlternatives(Viewport viewport, Size screen, Context& context) const = 0;
    /// The final values of the whole scene, with one pixel for each block of `looks`.
    virtual RasterPtr inBlocks(Size looks) const = 0;
};

/// `renderFrame` and `valuesInView` for a layer that has a screen source.
void renderFromSource(const Layer& layer, Viewport viewport, Size screen, Context& context,
                      const std::function<void(const Frame&)>& show);
std::vector<float> sampleSource(const Layer& layer, Viewport viewport, Size screen, Context& context);

/// Gives a layer that has a screen source pixels of the screen's size, so that the pointer reads what is painted.
Layer atScreenScale(Layer layer, Viewport viewport);

}  // namespace burstlens
