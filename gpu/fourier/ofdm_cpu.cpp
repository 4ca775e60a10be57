#include <atomic>

#include "gpu/fourier/fft.h"
#include "gpu/fourier/ofdm_formulas.h"
#include "gpu/runtime/parallel.h"

namespace burstlens {
namespace {

template <class T>
void convert(const T* in, int count, CFloat32* points) {
    for (int i = 0; i < count; ++i) points[i] = toFloat(in[i]);
}

void load(Run<const void> in, std::int64_t at, int count, CFloat32* points) {
    if (in.type == SampleType::CInt16) {
        convert(static_cast<const CInt16*>(in.data) + at, count, points);
    } else {
        convert(static_cast<const CFloat32*>(in.data) + at, count, points);
    }
}

/// Returns how many values saturate.
int store(const CFloat32* points, int count, float scale, Run<void> out, std::int64_t at) {
    const auto* values = reinterpret_cast<const float*>(points);
    int clipped = 0;
    if (out.type == SampleType::CInt16) {
        auto* whole = static_cast<std::int16_t*>(out.data) + 2 * at;
        for (int i = 0; i < 2 * count; ++i) whole[i] = saturated(values[i] * scale, clipped);
    } else {
        std::transform(values, values + 2 * std::ptrdiff_t{count}, static_cast<float*>(out.data) + 2 * at,
                       [scale](float value) { return value * scale; });
    }
    return clipped;
}

/// From a symbol's bins to its prefix and body. `points` is room for one transform. Returns how many values saturate.
int modulateSymbol(const OfdmJob& job, int symbol, float scale, CFloat32* points) {
    const int size = job.format.fftSize;
    const int prefix = job.format.prefix(symbol);
    const std::int64_t body = job.format.body(symbol);
    load(job.in, std::int64_t{symbol} * size, size, points);
    fftOnHost(points, {1, size}, FftDirection::Inverse);
    return store(points + size - prefix, prefix, scale, job.out, body - prefix) +
           store(points, size, scale, job.out, body);
}

/// From a symbol's body to its bins. `points` is room for one transform. Returns how many values saturate.
int demodulateSymbol(const OfdmJob& job, int symbol, float scale, CFloat32* points) {
    const int size = job.format.fftSize;
    const std::int64_t body = job.format.body(symbol);
    load(job.in, body, size, points);
    if (job.turns != 0 || job.turnsPerSample != 0) {
        const Derotation derotate(job, body);
        for (int i = 0; i < size; ++i) points[i] = derotate(points[i], i);
    }
    fftOnHost(points, {1, size}, FftDirection::Forward);
    return store(points, size, scale, job.out, std::int64_t{symbol} * size);
}

}  // namespace

void ofdmCpu(const OfdmJob& job, bool modulates, Stream& stream) {
    const OfdmFormat format = job.format;
    const auto scale = static_cast<float>(1 / std::sqrt(format.fftSize));
    const auto transformSymbol = modulates ? modulateSymbol : demodulateSymbol;
    std::atomic<std::int64_t> clipped = 0;
    parallelLines({0, 0, job.subframes, format.subframeSamples()}, [&](int subframe) {
        stream.cancelToken().throwIfCancelled();
        alignas(64) std::array<CFloat32, lteFftSizes.back()> points;
        int clippedHere = 0;
        for (int symbol = subframe * format.symbols(); symbol < (subframe + 1) * format.symbols(); ++symbol)
            clippedHere += transformSymbol(job, symbol, scale, points.data());
        clipped += clippedHere;
    });
    if (job.clipped != nullptr) *job.clipped += clipped;
}

}  // namespace burstlens
