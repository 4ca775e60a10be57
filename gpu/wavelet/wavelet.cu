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

template <bool Coefficient, bool Edits, class T, class Stored>
__device__ __forceinline__ void storeValue(const WaveletLevel<T, Stored>& level, int line, int sample, int oddLine,
                                           int oddSample, T value) {
    const View<Stored>& side = sideOf<Coefficient>(level, oddLine, oddSample);
    const auto row = static_cast<unsigned>((line >> Coefficient) - side.region.line);
    const auto column = static_cast<unsigned>((sample >> Coefficient) - side.region.sample);
    const bool isInside =
        row < static_cast<unsigned>(side.region.lines) && column < static_cast<unsigned>(side.region.samples);
    if (!isInside) return;
    Stored& stored = side.data[row * side.pitch + column];
    const int band = 2 * oddLine + oddSample;
    if constexpr (!Edits) {
        stored = static_cast<Stored>(value);
    } else if (Coefficient) {
        stored = band > 0 ? shrinkValue(static_cast<float>(value), level.output.details[band - 1]) : value;
    } else {
        stored = level.output.pixel(static_cast<float>(value), stored);
    }
}

/// A lane's two columns, all of which lie in the image's view. What they add to is loaded first, all at once.
template <bool Edits, class T, class Stored, int Count>
__device__ __forceinline__ void storePixels(const WaveletLevel<T, Stored>& level, Region own,
                                            const T (&columns)[2][Count]) {
    constexpr int halo = Lifting<T>::steps;
    Stored* first = level.image.pointer(own.line, own.sample);
    Stored values[tileLines][2] = {};
    if (Edits && level.output.addsPixels) {
        for (int i = 0; i < 2 * tileLines; ++i) values[i / 2][i % 2] = linesOn(first, i / 2, level.image.pitch)[i % 2];
    }
    for (int i = 0; i < 2 * tileLines; ++i) {
        Stored value = static_cast<Stored>(columns[i % 2][halo + i / 2]);
        if constexpr (Edits) value = values[i / 2][i % 2] + level.output.pixelWeight * value;
        linesOn(first, i / 2, level.image.pitch)[i % 2] = value;
    }
}

template <bool Forward, bool Edits, class T, class Stored>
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
    const Region own{top + halo, sample, tileLines, 2};
    if (!Forward && level.image.region.contains(own)) {
        storePixels<Edits>(level, own, columns);
        return;
    }
    for (int i = halo; i < count - halo; ++i) {
        storeValue<Forward, Edits>(level, top + i, sample, i % 2, 0, columns[0][i]);
        storeValue<Forward, Edits>(level, top + i, sample + 1, i % 2, 1, columns[1][i]);
    }
}

template <class T, class Stored>
void transform(const WaveletLevel<T, Stored>& level, WaveletDirection direction, Stream& stream) {
    const Region wanted = level.wanted;
    const BlockGrid grid{divideUp(wanted.lines, tileLines), divideUp(wanted.samples, warpsPerBlock * tileSamples<T>)};
    const bool isForward = direction == WaveletDirection::Forward;
    auto* kernel = isForward ? waveletKernel<true, false, T, Stored> : waveletKernel<false, false, T, Stored>;
    if constexpr (std::is_same_v<Stored, float>) {
        const LevelOutput& output = level.output;
        if (isForward && output.shrinksDetails) kernel = waveletKernel<true, true, T, Stored>;
        if (!isForward && (output.addsPixels || output.pixelWeight != 1))
            kernel = waveletKernel<false, true, T, Stored>;
    }
    launch("the wavelet transform", kernel, grid, dim3(32, warpsPerBlock), stream, level);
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
