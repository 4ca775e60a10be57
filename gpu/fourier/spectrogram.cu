#include "gpu/fourier/block_fft.cuh"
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

/// A batch's frames in runs that each lie within one line. Runs start at fixed frames, whatever the batch.
struct FrameRuns {
    static constexpr int mostFrames = 32;

    std::int64_t framesPerLine;
    std::int64_t firstFrame;
    int frames;

    __host__ __device__ std::int64_t perLine() const { return divideUp<std::int64_t>(framesPerLine, mostFrames); }
    __host__ __device__ std::int64_t runOf(std::int64_t frame) const {
        return frame / framesPerLine * perLine() + frame % framesPerLine / mostFrames;
    }
    /// Runs are counted from the batch's first.
    __host__ __device__ int indexOf(int frame) const {
        return static_cast<int>(runOf(firstFrame + frame) - runOf(firstFrame));
    }
    __host__ __device__ int count() const { return indexOf(frames - 1) + 1; }

    __device__ FrameRange framesOf(int index) const {
        const std::int64_t run = runOf(firstFrame) + index;
        const FrameRange line = framesOfLine(static_cast<int>(run / perLine()), framesPerLine, firstFrame, frames);
        const std::int64_t first = run / perLine() * framesPerLine + run % perLine() * mostFrames - firstFrame;
        return {first > 0 ? static_cast<int>(first) : 0,
                first + mostFrames < line.end ? static_cast<int>(first + mostFrames) : line.end};
    }
};

/// Windows and transforms the frames of each run, and keeps only the peak or the sum of their powers.
template <int Points, class T>
__global__ void __launch_bounds__(BlockFft<Points>::blockThreads)
    runPowersKernel(BlockGrid, WindowFramesFormula<T> source, FrameRuns runs, bool takesPeak, float* powers) {
    using Fft = BlockFft<Points>;
    __shared__ typename Fft::Exchange exchange;
    const Fft fft;
    float window[pointsPerThread];
    for (int i = 0; i < pointsPerThread; ++i) window[i] = source.window[Fft::lane() + i * Fft::threads];
    const int count = runs.count();
    const int longest =
        runs.framesPerLine < FrameRuns::mostFrames ? static_cast<int>(runs.framesPerLine) : FrameRuns::mostFrames;
    for (int firstRun = blockIdx.x * Fft::perBlock; firstRun < count; firstRun += gridDim.x * Fft::perBlock) {
        const int run = firstRun + Fft::group();
        const FrameRange own = run < count ? runs.framesOf(run) : FrameRange{0, 0};
        float held[pointsPerThread] = {};
        for (int frame = own.first; frame < own.first + longest; ++frame) {
            const std::int64_t start = source.start + std::int64_t{frame} * source.hop;
            const T* samples = source.samples + start + Fft::lane();
            CFloat32 values[pointsPerThread];
            if (frame < own.end && start >= 0 && start + Points <= source.sampleCount) {
                for (int i = 0; i < pointsPerThread; ++i) values[i] = validOrZero(samples[i * Fft::threads], 0);
            } else {
                for (int i = 0; i < pointsPerThread; ++i) {
                    const std::int64_t at = start + Fft::lane() + i * Fft::threads;
                    const bool exists = frame < own.end && at >= 0 && at < source.sampleCount;
                    values[i] = exists ? validOrZero(samples[i * Fft::threads], 0) : CFloat32{};
                }
            }
            for (int i = 0; i < pointsPerThread; ++i) values[i] = {values[i].re * window[i], values[i].im * window[i]};
            fft.transform(values, exchange);
            for (int i = 0; i < pointsPerThread; ++i)
                held[i] = takesPeak ? fmaxf(held[i], power(values[i])) : held[i] + power(values[i]);
        }
        if (run >= count) continue;
        for (int i = 0; i < pointsPerThread; ++i)
            powers[std::int64_t{run} * Points + Fft::lane() + i * Fft::threads] = held[i];
    }
}

struct DetectRunsFormula {
    ShortTimeTransform transform;
    FrameRuns runs;
    const float* powers;
    View<float> lines;

    __device__ void operator()(int line, int bin) const {
        const FrameRange own = framesOfLine(line, runs.framesPerLine, runs.firstFrame, runs.frames);
        const float share = 1.0F / static_cast<float>(transform.framesPerLine);
        const int lastRun = runs.indexOf(own.end - 1);
        float held = lines.at(line, bin);
        for (int run = runs.indexOf(own.first); run <= lastRun; ++run) {
            const float next = powers[std::int64_t{run} * transform.fftSize + bin];
            held = transform.detector == PowerDetector::Peak ? fmaxf(held, next) : held + share * next;
        }
        lines.at(line, bin) = held;
    }
};

template <int Points, class T>
void addFramesInRegisters(const ShortTimeTransform& transform, const FrameBatch& batch, const Buffer& window,
                          View<float> lines, Stream& stream) {
    // Enough blocks to fill a large card several times. With more runs, a block takes several, and shares its twiddles.
    constexpr int mostBlocks = 8192;
    using Fft = BlockFft<Points>;
    const FrameRuns runs{transform.framesPerLine, batch.firstFrame, batch.frames};
    const Buffer powers(std::int64_t{runs.count()} * Points * sizeof(float), stream);
    const WindowFramesFormula<T> source{static_cast<const T*>(batch.samples.data),
                                        batch.sampleCount,
                                        batch.start,
                                        transform.hop,
                                        Points,
                                        window.data<float>(),
                                        nullptr};
    launch("the spectrogram", runPowersKernel<Points, T>,
           {1, std::min(+mostBlocks, divideUp(runs.count(), +Fft::perBlock))}, Fft::blockThreads, stream, source, runs,
           transform.detector == PowerDetector::Peak, powers.data<float>());
    forEachPixelCuda(linesOfBatch(transform, batch), DetectRunsFormula{transform, runs, powers.data<float>(), lines},
                     stream);
}

}  // namespace

BURSTLENS_PIXEL_KERNEL(DrawSpectrogramFormula);

void addFramesCuda(const ShortTimeTransform& transform, const FrameBatch& batch, View<float> lines, Stream& stream) {
    const int atOnce = std::min(batch.frames, divideUp(framePointsAtOnce, transform.fftSize));
    const Buffer window = upload(centringWindow(transform), stream);
    const bool isDone = withBlockFftSize(transform.fftSize, [&](auto size) {
        if (batch.samples.type == SampleType::CInt16) {
            addFramesInRegisters<size.value, CInt16>(transform, batch, window, lines, stream);
        } else {
            addFramesInRegisters<size.value, CFloat32>(transform, batch, window, lines, stream);
        }
    });
    if (isDone) return;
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
