#include "gpu/display/histogram_formulas.h"
#include "gpu/runtime/launch.cuh"

namespace burstlens {
namespace {

constexpr int countThreads = 256;
constexpr int linesPerThread = 128;
constexpr int nearLevels = 8192;

__device__ __forceinline__ void addTo(std::int64_t* total, std::int64_t part) {
    atomicAdd(reinterpret_cast<unsigned long long*>(total), static_cast<unsigned long long>(part));
}

/// A block counts the levels around its first pixels' in shared memory, since most values usually lie in a few levels,
/// where atomics on the card's memory would queue. A thread adds a run of equal levels at once.
__global__ void countKernel(BlockGrid grid, View<const float> values, HistogramScale scale, std::int64_t* counts) {
    __shared__ unsigned near[nearLevels];
    __shared__ int firstNear;
    const int sample = values.region.sample + grid.column() * countThreads + threadIdx.x;
    const int top = values.region.line + grid.row() * linesPerThread;
    for (int i = threadIdx.x; i < nearLevels; i += countThreads) near[i] = 0;
    if (threadIdx.x == 0) firstNear = scale.steps;
    __syncthreads();
    if (values.region.contains(top, sample) && !isnan(values.at(top, sample)))
        atomicExch(&firstNear, scale.level(scale.position(values.at(top, sample))));
    __syncthreads();
    const int lowest = max(0, min(firstNear - nearLevels / 2, scale.steps + 1 - nearLevels));
    const auto addRun = [&](int at, int length) {
        if (length == 0) return;
        if (at >= lowest && at < lowest + nearLevels) {
            atomicAdd(&near[at - lowest], length);
        } else {
            addTo(counts + at, length);
        }
    };

    std::int64_t sum = 0;
    int level = 0;
    int run = 0;
#pragma unroll 8
#pragma unroll 8
    for (int line = top; line < top + linesPerThread; ++line) {
        const float value = values.region.contains(line, sample) ? values.at(line, sample) : noData;
        if (isnan(value)) continue;
        const std::uint32_t position = scale.position(value);
        sum += position;
        if (scale.level(position) != level) {
            addRun(level, run);
            level = scale.level(position);
            run = 0;
        }
        ++run;
    }
    addRun(level, run);
    __syncthreads();
    for (int i = threadIdx.x; i < nearLevels; i += countThreads) {
        if (near[i] > 0) addTo(counts + lowest + i, near[i]);
    }
    for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_down_sync(~0U, sum, distance);
    if (threadIdx.x % 32 == 0 && sum > 0) addTo(counts + scale.sumIndex(), sum);
}

}  // namespace

void countCuda(View<const float> values, HistogramScale scale, std::int64_t* counts, Stream& stream) {
    const BlockGrid grid{divideUp(values.region.lines, linesPerThread), divideUp(values.region.samples, countThreads)};
    launch("the histogram", countKernel, grid, countThreads, stream, values, scale, counts);
}

}  // namespace burstlens
