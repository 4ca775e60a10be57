#include "gpu/fourier/fft.h"
#include "gpu/fourier/spectrogram_formulas.h"
#include "gpu/runtime/parallel.h"

namespace burstlens {
namespace {

/// Points that are worth a thread.
constexpr std::int64_t framePointsPerTask = 1 << 15;

template <class T>
void windowFrame(const WindowFramesFormula<T>& formula) {
    const int size = formula.fftSize;
    if (formula.start < 0 || formula.start + size > formula.sampleCount) {
        for (int index = 0; index < size; ++index) formula(0, index);
        return;
    }
    // Without the test for the ends, and with a choice in place of a branch, the compiler vectorises it.
    const T* samples = formula.samples + formula.start;
    const float* window = formula.window;
    CFloat32* points = formula.points;
    for (int index = 0; index < size; ++index) {
        const auto re = static_cast<float>(samples[index].re);
        const auto im = static_cast<float>(samples[index].im);
        const bool isFinite = std::is_same_v<T, CInt16> || re * re + im * im < powerLimit;
        points[index].re = (isFinite ? re : 0.0F) * window[index];
        points[index].im = (isFinite ? im : 0.0F) * window[index];
    }
}

void detectFrame(const ShortTimeTransform& transform, const CFloat32* spectrum, float* line) {
    const int size = transform.fftSize;
    if (transform.detector == PowerDetector::Peak) {
        for (int bin = 0; bin < size; ++bin) line[bin] = std::max(line[bin], power(spectrum[bin]));
        return;
    }
    const float share = 1.0F / static_cast<float>(transform.framesPerLine);
    for (int bin = 0; bin < size; ++bin) line[bin] += share * power(spectrum[bin]);
}

/// One frame at a time goes from the samples to its line, so that it never leaves the first-level cache.
template <class T>
void addFramesOf(const ShortTimeTransform& transform, const FrameBatch& batch, View<float> lines, Stream& stream) {
    const std::vector<float> window = centringWindow(transform);
    const Region touched = linesOfBatch(transform, batch);
    const auto linesPerTask =
        static_cast<int>(divideUp(framePointsPerTask, transform.framesPerLine * transform.fftSize));
    parallelBlocks(touched, {linesPerTask, touched.samples}, [&](Region block) {
        stream.cancelToken().throwIfCancelled();
        std::vector<CFloat32> points(transform.fftSize);
        for (int line = block.line; line < block.endLine(); ++line) {
            const FrameRange own = framesOfLine(line, transform.framesPerLine, batch.firstFrame, batch.frames);
            for (int frame = own.first; frame < own.end; ++frame) {
                windowFrame<T>({static_cast<const T*>(batch.samples.data), batch.sampleCount,
                                batch.start + std::int64_t{frame} * transform.hop, transform.hop, transform.fftSize,
                                window.data(), points.data()});
                fftOnHost(points.data(), {1, transform.fftSize}, FftDirection::Forward);
                detectFrame(transform, points.data(), lines.pointer(line, 0));
            }
        }
    });
}

}  // namespace

void addFramesCpu(const ShortTimeTransform& transform, const FrameBatch& batch, View<float> lines, Stream& stream) {
    if (batch.samples.type == SampleType::CInt16) {
        addFramesOf<CInt16>(transform, batch, lines, stream);
    } else {
        addFramesOf<CFloat32>(transform, batch, lines, stream);
    }
}

}  // namespace burstlens
