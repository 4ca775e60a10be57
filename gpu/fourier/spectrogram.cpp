#include <numbers>

#include "gpu/fourier/spectrogram_formulas.h"
#include "gpu/runtime/pixelwise.h"

namespace burstlens {

std::vector<float> centringWindow(const ShortTimeTransform& transform) {
    const int size = transform.fftSize;
    // A long recording comes in thousands of batches with one window.
    thread_local std::vector<float> window;
    thread_local float fullScale = 0;
    if (std::ssize(window) == size && fullScale == transform.fullScale) return window;
    window.resize(size);
    fullScale = transform.fullScale;
    for (int index = 0; index < size; ++index) {
        const double weight = (1 - std::cos(2 * std::numbers::pi * index / size)) / size / transform.fullScale;
        window[index] = static_cast<float>(index % 2 == 0 ? weight : -weight);
    }
    return window;
}

void addFrames(const ShortTimeTransform& transform, const FrameBatch& batch, View<float> lines, Stream& stream) {
    require(transform.fftSize >= 2 && transform.fftSize % 2 == 0 && transform.hop >= 1 &&
                transform.framesPerLine >= 1 && transform.fullScale > 0,
            "a spectrogram needs an even FFT size, and steps and a full scale above 0");
    require(isComplex(batch.samples.type), "a spectrogram needs complex samples");
    if (batch.frames <= 0) return;
    require(batch.firstFrame >= 0 && lines.region.contains(linesOfBatch(transform, batch)),
            "the lines must hold the frames");
    BURSTLENS_DISPATCH(stream, addFrames, transform, batch, lines);
}

void drawSpectrogram(View<const float> lines, const SpectrogramPlacement& placement, PowerDetector detector,
                     View<float> screen, Stream& stream) {
    require(lines.region.sample == 0 && !lines.region.empty(), "a spectrogram is drawn from whole lines");
    const Region pixels = screen.region;
    forEachPixel({pixels.sample, pixels.line, pixels.samples, pixels.lines},
                 DrawSpectrogramFormula{lines, placement, detector, screen}, stream);
}

}  // namespace burstlens
