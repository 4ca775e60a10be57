#pragma once

#include "app/engine/screen_source.h"
#include "app/inspections/spectrogram/power_lines.h"
#include "app/inspections/spectrogram/scene.h"

namespace burstlens::inspections {

/// Draws any view of a recording's spectrogram, in dBFS. Every sample in view counts in the final values.
///
/// Lines of power are made at powers of two of samples, and cached in blocks. The coarsest level is the overview, from
/// which all wider views are drawn, so a whole file is read once for each FFT size.
class SpectrogramSource : public ScreenSource, public std::enable_shared_from_this<SpectrogramSource> {
public:
    SpectrogramSource(const Recording& recording, int fftSize, PowerDetector detector);

    const SpectrogramScene& scene() const { return scene_; }
    /// The scene's pixels in one bin of one line of the overview.
    Size overviewLooks() const;

    void draw(Viewport viewport, Size screen, Context& context, const Show& show) const override;
    /// Makes the view's lines at every other FFT size, if the samples are on the GPU and too many for one frame's time.
    void prepareAlternatives(Viewport viewport, Size screen, Context& context) const override;
    RasterPtr inBlocks(Size looks) const override;
    /// Fills some pixels of a screen with their final values.
    void drawExactly(Viewport viewport, View<float> out, Context& context) const;

private:
    /// Some lines of one stretch, with their place on the screen.
    struct Block {
        RasterPtr raster;
        Region lines;
        SpectrogramPlacement placement;
        std::int64_t work = 0;  ///< In transformed points.
    };

    SpectrogramSource(SpectrogramScene scene, Recording recording, int fftSize, PowerDetector detector);

    std::int64_t samplesPerLineFor(Viewport viewport) const;
    SpectrogramPlacement place(const Stretch& stretch, Viewport viewport, double samplesPerLine) const;
    /// From left to right. Unless they are `whole`, blocks are cut to the lines under the pixels.
    std::vector<Block> listBlocks(Viewport viewport, Region pixels, std::int64_t samplesPerLine, bool whole,
                                  Context& context) const;
    void drawBlock(const Block& block, View<float> out, Context& context) const;
    void drawSampled(Viewport viewport, int columnsPerLine, View<float> out, Context& context) const;
    Tile drawRoughly(Viewport viewport, Size screen, int columnsPerLine, Context& context) const;
    /// Shows the first `doneColumns` of `exact`, and rough values after them.
    void showStep(Viewport viewport, const Tile& exact, int doneColumns, Context& context, const Show& show) const;
    Tile drawInSteps(Viewport viewport, Size screen, Context& context, const Show& show) const;

    SpectrogramScene scene_;
    Recording recording_;
    Framing overview_;
    std::string key_;
};

}  // namespace burstlens::inspections
