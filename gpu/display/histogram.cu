#include "gpu/display/histogram_formulas.h"
#include "gpu/runtime/launch.cuh"

namespace burstlens {
namespace {

constexpr int countThreads = 256;
constexpr int linesPerThread = 32;

__device__ __forceinline__ void addTo(std::int64_t* total, std::int64_t part) {
    atomicAdd(reinterpret_cast<unsigned long long*>(total), static_cast<unsigned long long>(part));
}

/// The levels are too many for shared memory, and many enough that atomics on them seldom collide. Flat areas
/// would, so a thread adds a run of equal levels at once.
__global__ void countKernel(BlockGrid grid, View<const float> values, HistogramScale scale, std::int64_t* counts) {
    const int sample = values.region.sample + grid.column() * countThreads + threadIdx.x;
    const int top = values.region.line + grid.row() * linesPerThread;
    std::int64_t sum = 0;
    int level = 0;
    int run = 0;
#pragma unroll 8
    for (int line = top; line < top + linesPerThread; ++line) {
        const float value = values.region.contains(line, sample) ? values.at(line, sample) : noData;
        if (isnan(value)) continue;
        const std::uint32_t position = scale.position(value);
        sum += position;
        if (scale.level(position) != level) {
            if (run > 0) addTo(counts + level, run);
            level = scale.level(position);
            run = 0;
        }
        ++run;
    }
    if (run > 0) addTo(counts + level, run);
    for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_down_sync(~0U, sum, distance);
    if (threadIdx.x % 32 == 0 && sum > 0) addTo(counts + scale.sumIndex(), sum);
}

}  // namespace

void countCuda(View<const float> values, HistogramScale scale, std::int64_t* counts, Stream& stream) {
    const BlockGrid grid{divideUp(values.region.lines, linesPerThread), divideUp(values.region.samples, countThreads)};
    launch("the histogram", countKernel, grid, countThreads, stream, values, scale, counts);
}

}  // namespace burstlens
