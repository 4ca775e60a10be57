#pragma once

#include "gpu/fourier/ofdm.h"

/// The spectrogram of a radio recording: a line of powers for each step in time, with 0 Hz at bin N/2.
namespace burstlens {

/// How several powers become one.
enum class PowerDetector { Peak, Average };

/// Hann-windowed transforms at even steps. Frame f belongs to line f / `framesPerLine`.
struct ShortTimeTransform {
    int fftSize = 1024;  ///< Even.
    int hop = 512;       ///< Samples from one frame to the next.
    std::int64_t framesPerLine = 1;
    PowerDetector detector = PowerDetector::Peak;
    float fullScale = 1;  ///< A tone of this amplitude in the middle of a bin has a power of 1.
};

/// Some frames, and the samples under them.
struct FrameBatch {
    Run<const void> samples;
    std::int64_t sampleCount = 0;  ///< What lies before or after these counts as zero, as does what is not finite.
    std::int64_t start = 0;        ///< The first frame's first sample among them. It may be negative.
    std::int64_t firstFrame = 0;
    int frames = 0;
};

/// The sum of a tone's bins over its power, and the width in bins of the noise that one bin sees.
inline constexpr double hannNoiseBins = 1.5;

/// Adds the frames' powers to their lines, which start from zero. Batches may cut through a line.
void addFrames(const ShortTimeTransform& transform, const FrameBatch& batch, View<float> lines, Stream& stream);

/// Where a spectrogram lies on a screen that has time across and frequency upwards. Line i covers [i, i + 1), and the
/// centre of bin k is at k.
struct SpectrogramPlacement {
    double leftLine = 0;  ///< At the left edge of column 0.
    double linesPerColumn = 1;
    double topBin = 0;  ///< At the top edge of row 0.
    double binsPerRow = 1;
};

/// What silence is drawn as.
inline constexpr float leastDecibels = -200;

/// Gives each pixel the detector's power, in dB, of those of `lines` that lie under it. A screen of NaN can be drawn in
/// pieces: a column that two share gets the peak or the mean of both.
void drawSpectrogram(View<const float> lines, const SpectrogramPlacement& placement, PowerDetector detector,
                     View<float> screen, Stream& stream);

}  // namespace burstlens
