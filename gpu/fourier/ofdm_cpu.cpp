#include <atomic>

#include "gpu/fourier/fft.h"
#include "gpu/fourier/ofdm_formulas.h"
#include "gpu/runtime/parallel.h"

namespace burstlens {
namespace {

template <class T>
void load(const T* in, int count, CFloat32* points) {
    for (int i = 0; i < count; ++i) points[i] = toFloat(in[i]);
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

}  // namespace

void ofdmCpu(const OfdmJob& job, bool modulates, Stream& stream) {
    const OfdmFormat format = job.format;
    const int size = format.fftSize;
    const auto scale = static_cast<float>(1 / std::sqrt(size));
    std::atomic<std::int64_t> clipped = 0;
    parallelLines({0, 0, job.subframes, format.subframeSamples()}, [&](int subframe) {
        stream.cancelToken().throwIfCancelled();
        alignas(64) std::array<CFloat32, lteFftSizes.back()> points;
        int own = 0;
        for (int symbol = subframe * format.symbols(); symbol < (subframe + 1) * format.symbols(); ++symbol) {
            const std::int64_t body = format.body(symbol);
            const std::int64_t bins = std::int64_t{symbol} * size;
            if (job.in.type == SampleType::CInt16)
                load(static_cast<const CInt16*>(job.in.data) + (modulates ? bins : body), size, points.data());
            else
                load(static_cast<const CFloat32*>(job.in.data) + (modulates ? bins : body), size, points.data());
            if (!modulates && (job.turns != 0 || job.turnsPerSample != 0)) {
                const Derotation derotate(job, body);
                for (int i = 0; i < size; ++i) points[i] = derotate(points[i], i);
            }
            fftOnHost(points.data(), {1, size}, modulates ? FftDirection::Inverse : FftDirection::Forward);
            own += store(points.data(), size, scale, job.out, modulates ? body : bins);
            if (const int prefix = format.prefix(symbol); modulates)
                own += store(&points[size - prefix], prefix, scale, job.out, body - prefix);
        }
        clipped += own;
    });
    if (job.clipped != nullptr) *job.clipped += clipped;
}

}  // namespace burstlens
