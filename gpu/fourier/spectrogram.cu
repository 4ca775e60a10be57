#include "gpu/fourier/fft.h"
#include "gpu/fourier/spectrogram_formulas.h"
#include "gpu/runtime/buffer.h"
#include "gpu/runtime/launch.cuh"

namespace burstlens {
namespace {

/// Points that are transformed at once: enough to fill a card.
constexpr int framePointsAtOnce = 1 << 22;

template <class T>
void windowFrames(const ShortTimeTransform& transform, const FrameBatch& batch, const Buffer& window,
                  const Buffer& points, Stream& stream) {
    forEachPixelCuda(
        Region{0, 0, batch.frames, transform.fftSize},
        WindowFramesFormula<T>{static_cast<const T*>(batch.samples.data), batch.sampleCount, batch.start, transform.hop,
                               transform.fftSize, window.data<float>(), points.data<CFloat32>()},
        stream);
}

}  // namespace

BURSTLENS_PIXEL_KERNEL(DrawSpectrogramFormula);

void addFramesCuda(const ShortTimeTransform& transform, const FrameBatch& batch, View<float> lines, Stream& stream) {
    const int atOnce = std::min(batch.frames, divideUp(framePointsAtOnce, transform.fftSize));
    const Buffer window = upload(centringWindow(transform), stream);
    const Buffer points(std::int64_t{atOnce} * transform.fftSize * std::int64_t{sizeof(CFloat32)}, stream);
    for (int done = 0; done < batch.frames; done += atOnce) {
        FrameBatch part = batch;
        part.start += std::int64_t{done} * transform.hop;
        part.firstFrame += done;
        part.frames = std::min(atOnce, batch.frames - done);
        if (batch.samples.type == SampleType::CInt16) {
            windowFrames<CInt16>(transform, part, window, points, stream);
        } else {
            windowFrames<CFloat32>(transform, part, window, points, stream);
        }
        fft(points.data<CFloat32>(), {1, transform.fftSize}, part.frames, FftDirection::Forward, stream);
        forEachPixelCuda(linesOfBatch(transform, part),
                         DetectFramesFormula{transform, points.data<CFloat32>(), part.firstFrame, part.frames, lines},
                         stream);
    }
}

}  // namespace burstlens
