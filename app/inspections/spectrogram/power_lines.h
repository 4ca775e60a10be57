#pragma once

#include "app/engine/context.h"
#include "app/model/recording.h"
#include "gpu/fourier/spectrogram.h"

namespace burstlens::inspections {

/// How a recording's samples become lines of power.
struct Framing {
    int fftSize = 1024;
    std::int64_t samplesPerLine = 512;  ///< A power of two.
    PowerDetector detector = PowerDetector::Peak;

    /// Frames overlap by at least half, so that no sample falls between two windows.
    int hop() const { return static_cast<int>(std::min<std::int64_t>(samplesPerLine, fftSize / 2)); }
    std::int64_t framesPerLine() const { return samplesPerLine / hop(); }
    /// The points that are transformed for one line.
    std::int64_t workPerLine() const { return framesPerLine() * fftSize; }
};

/// A spectrogram with time down and 0 Hz at sample N/2, in shares of the full scale's power. A line holds the frames
/// whose centres lie among its samples. It is read in whole lines.
RasterPtr powerLines(const Recording& recording, const Framing& framing);

/// Whether all of the recording's samples are on a card, where any spectrogram of them is quick.
bool isResident(const Recording& recording, Context& context);

/// Some of its lines, from one frame each. Line i is centred on sample (i + ½) × `samplesPerLine`.
Tile sampledPowerLines(const Recording& recording, Region lines, double samplesPerLine, Context& context);

/// Powers by bin, from the lowest frequency up.
struct BinPowers {
    std::vector<double> mean;
    std::vector<double> peak;

    std::int64_t bytes() const { return 8 * (std::ssize(mean) + std::ssize(peak)); }
};

/// From a few hundred frames that are spread over a recording of any length. It is remembered.
std::shared_ptr<const BinPowers> surveyPowers(const Recording& recording, int fftSize, Context& context);

}  // namespace burstlens::inspections
