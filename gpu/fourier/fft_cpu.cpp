#include <fftw3.h>

#include <map>
#include <mutex>

#include "gpu/fourier/fft_twins.h"
#include "gpu/runtime/parallel.h"

namespace burstlens {
namespace {

/// Plans are estimated and not measured, so that results repeat. Only their execution is safe on several threads.
fftwf_plan planFor(fftwf_complex* data, Size size, FftDirection direction) {
    using Key = std::tuple<int, int, FftDirection, int>;
    const Key key{size.lines, size.samples, direction, fftwf_alignment_of(data[0])};
    thread_local std::pair<Key, fftwf_plan> last;
    if (last.first == key) return last.second;
    static std::mutex planning;
    static auto& plans = *new std::map<Key, fftwf_plan>;  // Never freed: other threads may use them until the end.
    const std::scoped_lock lock(planning);
    fftwf_plan& plan = plans[key];
    if (plan == nullptr)
        plan = fftwf_plan_dft_2d(size.lines, size.samples, data, data,
                                 direction == FftDirection::Forward ? FFTW_FORWARD : FFTW_BACKWARD, FFTW_ESTIMATE);
    last = {key, plan};
    return plan;
}

}  // namespace

void fftOnHost(CFloat32* data, Size size, FftDirection direction) {
    auto* points = reinterpret_cast<fftwf_complex*>(data);
    fftwf_execute_dft(planFor(points, size, direction), points, points);
}

void fftCpu(CFloat32* data, Size size, std::int64_t count, FftDirection direction, Stream& stream) {
    const std::int64_t batch = divideUp<std::int64_t>(1 << 15, size.pixels());
    parallelFor(static_cast<int>(divideUp(count, batch)), [&](int part) {
        stream.cancelToken().throwIfCancelled();
        for (std::int64_t index = part * batch; index < std::min(count, (part + 1) * batch); ++index)
            fftOnHost(data + index * size.pixels(), size, direction);
    });
}

}  // namespace burstlens
