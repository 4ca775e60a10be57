#include "gpu/runtime/launch.cuh"
#include "gpu/wavelet/formulas.h"

// One warp transforms a tile with no shared memory. Each lane holds an even and an odd column in registers: lifting
// down the columns is then its own work, and lifting along a line takes one shuffle a step.
namespace burstlens {
namespace {

/// With the 9/7's halo, a lane holds 48 values.
constexpr int tileLines = 16;
constexpr int warpsPerBlock = 4;

template <class T>
constexpr int tileSamples = 64 - 2 * Lifting<T>::steps;

template <bool Forward, class T, int Count>
__device__ __forceinline__ void liftDown(T (&column)[Count]) {
    using Filter = Lifting<T>;
#pragma unroll
    for (int i = 0; i < Count && !Forward; ++i) column[i] = Filter::template scale<false>(column[i], i % 2 == 1);
#pragma unroll
    for (int round = 0; round < Filter::steps; ++round) {
        const int step = Forward ? round : Filter::steps - 1 - round;
#pragma unroll
        for (int i = 1 + step % 2; i < Count - 1; i += 2)
            column[i] = Filter::template lift<Forward>(step, column[i], column[i - 1] + column[i + 1]);
    }
#pragma unroll
    for (int i = 0; i < Count && Forward; ++i) column[i] = Filter::template scale<true>(column[i], i % 2 == 1);
}

template <bool Forward, class T>
__device__ __forceinline__ void liftAcross(T& even, T& odd) {
    using Filter = Lifting<T>;
    const auto scale = [&] {
        even = Filter::template scale<Forward>(even, false);
        odd = Filter::template scale<Forward>(odd, true);
    };
    if (!Forward) scale();
#pragma unroll
    for (int round = 0; round < Filter::steps; ++round) {
        const int step = Forward ? round : Filter::steps - 1 - round;
        if (step % 2 == 0) {
            odd = Filter::template lift<Forward>(step, odd, even + __shfl_down_sync(~0U, even, 1));
        } else {
            even = Filter::template lift<Forward>(step, even, odd + __shfl_up_sync(~0U, odd, 1));
        }
    }
    if (Forward) scale();
}

/// The image, or the band of a line and a sample. `oddLine` and `oddSample` are known when it is compiled.
template <bool Coefficient, class Level>
__device__ __forceinline__ const auto& sideOf(const Level& level, int oddLine, int oddSample) {
    return Coefficient ? level.bands[2 * oddLine + oddSample] : level.image;
}

/// A pixel, or the interleaved coefficient at its place.
template <bool Coefficient, class Level>
__device__ __forceinline__ auto loadValue(const Level& level, int line, int sample, int oddLine, int oddSample) {
    return __ldg(sideOf<Coefficient>(level, oddLine, oddSample).pointer(line >> Coefficient, sample >> Coefficient));
}

template <bool Coefficient, class T, class Stored>
__device__ __forceinline__ void storeValue(const WaveletLevel<T, Stored>& level, int line, int sample, int oddLine,
                                           int oddSample, T value) {
    const View<Stored>& side = sideOf<Coefficient>(level, oddLine, oddSample);
    const auto row = static_cast<unsigned>((line >> Coefficient) - side.region.line);
    const auto column = static_cast<unsigned>((sample >> Coefficient) - side.region.sample);
    if (row < static_cast<unsigned>(side.region.lines) && column < static_cast<unsigned>(side.region.samples))
        side.data[row * side.pitch + column] = static_cast<Stored>(value);
}

template <bool Forward, class T, class Stored>
__global__ void __launch_bounds__(32 * warpsPerBlock)
    waveletKernel(BlockGrid grid, const __grid_constant__ WaveletLevel<T, Stored> level) {
    constexpr int halo = Lifting<T>::steps;
    constexpr int count = tileLines + 2 * halo;
    const Size size = level.size;
    const int top = level.wanted.line + grid.row() * tileLines - halo;
    const int left = level.wanted.sample + (grid.column() * warpsPerBlock + threadIdx.y) * tileSamples<T>;
    if (left >= level.wanted.endSample()) return;
    const int sample = left - halo + 2 * threadIdx.x;

    // Mirroring keeps a position odd or even, except along a side of 1, which has no odd samples and is not lifted.
    T columns[2][count] = {};
    const int samples[2] = {mirrored(sample, size.samples), mirrored(sample + 1, size.samples)};
    const auto load = [&](auto lineOf) {
#pragma unroll
        for (int i = 0; i < count; ++i) {
            if (i % 2 == 1 && size.lines == 1) continue;
            const int line = lineOf(top + i);
            columns[0][i] = static_cast<T>(loadValue<!Forward>(level, line, samples[0], i % 2, 0));
            if (size.samples > 1)
                columns[1][i] = static_cast<T>(loadValue<!Forward>(level, line, samples[1], i % 2, 1));
        }
    };
    if (top >= 0 && top + count <= size.lines) {
        load([](int line) { return line; });
    } else {
        load([&](int line) { return mirrored(line, size.lines); });
    }

    const auto down = [&] {
        if (size.lines == 1) return;
        liftDown<Forward>(columns[0]);
        liftDown<Forward>(columns[1]);
    };
    if (Forward) down();
    if (size.samples > 1) {
#pragma unroll
        for (int i = Forward ? halo : 0; i < (Forward ? count - halo : count); ++i)
            liftAcross<Forward>(columns[0][i], columns[1][i]);
    }
    if (!Forward) down();

    if (sample < left || sample >= left + tileSamples<T>) return;
    for (int i = halo; i < count - halo; ++i) {
        storeValue<Forward>(level, top + i, sample, i % 2, 0, columns[0][i]);
        storeValue<Forward>(level, top + i, sample + 1, i % 2, 1, columns[1][i]);
    }
}

template <class T, class Stored>
void transform(const WaveletLevel<T, Stored>& level, WaveletDirection direction, Stream& stream) {
    const Region wanted = level.wanted;
    const BlockGrid grid{divideUp(wanted.lines, tileLines), divideUp(wanted.samples, warpsPerBlock * tileSamples<T>)};
    launch("the wavelet transform",
           direction == WaveletDirection::Forward ? waveletKernel<true, T, Stored> : waveletKernel<false, T, Stored>,
           grid, dim3(32, warpsPerBlock), stream, level);
}

}  // namespace

void transformCuda(const WaveletLevel<std::int32_t>& level, WaveletDirection direction, Stream& stream) {
    transform(level, direction, stream);
}

void transformCuda(const LosslessFloatLevel& level, WaveletDirection direction, Stream& stream) {
    transform(level, direction, stream);
}

void transformCuda(const WaveletLevel<float>& level, WaveletDirection direction, Stream& stream) {
    transform(level, direction, stream);
}

}  // namespace burstlens
