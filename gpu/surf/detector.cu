#include <cub/device/device_merge_sort.cuh>

#include "gpu/runtime/launch.cuh"
#include "gpu/surf/detector_formulas.h"

namespace burstlens {
namespace {

constexpr int warp = 32;
constexpr int linesPerBlock = 4;
/// Loads in flight for each lane while a warp sums along its line.
constexpr int runsAtOnce = 8;
/// Columns are summed in bands, so that a wide card has enough threads.
constexpr int bandLines = 64;
constexpr int columnThreads = 128;

template <class Sum>
__global__ void sumLinesKernel(BlockGrid grid, View<const float> in, GreyLevels levels, View<Sum> out) {
    const int line = out.region.line + grid.row() * linesPerBlock + threadIdx.y;
    if (line >= out.region.endLine()) return;
    Sum carry = 0;
    for (int first = out.region.sample + threadIdx.x; first - static_cast<int>(threadIdx.x) < out.region.endSample();
         first += runsAtOnce * warp) {
        std::uint32_t runs[runsAtOnce];
        for (int run = 0; run < runsAtOnce; ++run) {
            const int sample = first + run * warp - 1;
            runs[run] = in.region.contains(line - 1, sample) ? levels(in.at(line - 1, sample)) : 0;
        }
        for (int run = 0; run < runsAtOnce; ++run) {
            for (unsigned distance = 1; distance < warp; distance *= 2) {
                const std::uint32_t before = __shfl_up_sync(~0U, runs[run], distance);
                runs[run] += threadIdx.x >= distance ? before : 0;
            }
            if (first + run * warp < out.region.endSample()) out.at(line, first + run * warp) = carry + runs[run];
            carry += __shfl_sync(~0U, runs[run], warp - 1);
        }
    }
}

/// First each band's totals, and then the running sums from the totals above.
template <bool Totals, class Sum>
__global__ void sumColumnsKernel(BlockGrid grid, View<Sum> sums, Sum* totals) {
    const int column = grid.column() * columnThreads + threadIdx.x;
    if (column >= sums.region.samples) return;
    Sum sum = 0;
#pragma unroll 8
    for (int band = 0; !Totals && band < grid.row(); ++band) sum += totals[band * sums.pitch + column];
    Sum* at = sums.data + grid.row() * bandLines * sums.pitch + column;
    const int lines = min(bandLines, sums.region.lines - grid.row() * bandLines);
    for (int first = 0; first < lines; first += runsAtOnce) {
        Sum values[runsAtOnce];
        for (int i = 0; i < runsAtOnce; ++i) values[i] = first + i < lines ? at[(first + i) * sums.pitch] : 0;
        for (int i = 0; i < runsAtOnce; ++i) {
            sum += values[i];
            if (!Totals && first + i < lines) at[(first + i) * sums.pitch] = sum;
        }
    }
    if (Totals) totals[grid.row() * sums.pitch + column] = sum;
}

/// Tall, so that the lines that a block's filters share stay in the first-level cache.
constexpr int responseLines = 8;
/// A thread has this many samples, a warp apart, so that one address serves them all.
constexpr int samplesPerThread = 4;

template <class T>
struct Several {
    T value[samplesPerThread];

    template <class Make>
    __device__ __forceinline__ static Several of(Make make) {
        Several made;
#pragma unroll
        for (int i = 0; i < samplesPerThread; ++i) made.value[i] = make(i);
        return made;
    }
    __device__ Several operator+(Several b) const {
        return of([&](int i) { return value[i] + b.value[i]; });
    }
    __device__ Several operator-(Several b) const {
        return of([&](int i) { return value[i] - b.value[i]; });
    }
    __device__ Several operator*(Several b) const {
        return of([&](int i) { return value[i] * b.value[i]; });
    }
};

__device__ Several<float> operator*(float factor, Several<float> b) {
    return Several<float>::of([&](int i) { return factor * b.value[i]; });
}

template <class Sum>
__device__ Several<float> signedValue(Several<Sum> sums) {
    return Several<float>::of([&](int i) { return burstlens::signedValue(sums.value[i]); });
}

template <class Sum>
struct SeveralSums {
    const Sum* first;

    __device__ Several<Sum> operator[](int offset) const {
        return Several<Sum>::of([at = first + offset](int i) { return __ldg(at + i * warp); });
    }
};

template <class Sum>
__global__ void __launch_bounds__(warp* responseLines, 4)
    responseKernel(BlockGrid grid, SteppedSums<Sum> sums, const __grid_constant__ HessianFilter filter,
                   View<float> out) {
    const int row = out.region.line + grid.row() * responseLines + threadIdx.y;
    if (row >= out.region.endLine()) return;
    constexpr int width = samplesPerThread * warp;
    if (out.region.samples < width) {
        for (int column = out.region.sample + threadIdx.x; column < out.region.endSample(); column += warp)
            out.at(row, column) = filter.response(sums.at(row, column));
        return;
    }
    // The last block of a line moves back to fit, and leaves out what is its neighbour's.
    const int own = out.region.sample + grid.column() * width;
    const int column = min(own, out.region.endSample() - width) + threadIdx.x;
    const Several<float> responses = filter.response(SeveralSums<Sum>{sums.at(row, column)});
#pragma unroll
    for (int i = 0; i < samplesPerThread; ++i) {
        if (column + i * warp >= own) out.at(row, column + i * warp) = responses.value[i];
    }
}

struct Found {
    Keypoint* keypoints;
    int capacity;
    int* count;  ///< It counts on when the capacity is used up.
};

template <class Sum>
struct MaximaFormula {
    OctaveSearch<Sum> search;
    ResponseStack stack;
    Found found;

    __device__ void operator()(int row, int column) const {
        for (int interval = 1; interval < search.intervals - 1; ++interval) {
            const float* at = stack.pointer(interval, row, column);
            Keypoint keypoint;
            if (!(*at > search.threshold) || !search.isMaximum(stack, at) ||
                !search.makeKeypoint(stack, interval, row, column, keypoint))
                continue;
            if (const int slot = atomicAdd(found.count, 1); slot < found.capacity) found.keypoints[slot] = keypoint;
        }
    }
};

void sortKeypoints(KeypointArray& keypoints, Stream& stream) {
    std::size_t bytes = 0;
    const auto sort = [&](void* scratch) {
        cub::DeviceMergeSort::SortKeys(scratch, bytes, keypoints.buffer.data<Keypoint>(), keypoints.count, Stronger(),
                                       static_cast<cudaStream_t>(stream.handle().get()));
    };
    sort(nullptr);
    sort(Buffer(static_cast<std::int64_t>(bytes), stream).data());
    cuda_api::checkLaunch("sorting keypoints");
}

}  // namespace

template <class Sum>
void integrateCuda(View<const float> in, GreyLevels levels, View<Sum> out, Stream& stream) {
    launch("the integral image", sumLinesKernel<Sum>, {divideUp(out.region.lines, linesPerBlock), 1},
           dim3(warp, linesPerBlock), stream, in, levels, out);
    const BlockGrid grid{divideUp(out.region.lines, bandLines), divideUp(out.region.samples, columnThreads)};
    const Buffer totals(grid.down * out.pitch * sizeof(Sum), stream);
    launch("the integral image", sumColumnsKernel<true, Sum>, grid, columnThreads, stream, out, totals.data<Sum>());
    launch("the integral image", sumColumnsKernel<false, Sum>, grid, columnThreads, stream, out, totals.data<Sum>());
}

template <class Sum>
void respondCuda(SteppedSums<Sum> sums, const HessianFilter& filter, View<float> out, Stream& stream) {
    const BlockGrid grid{divideUp(out.region.lines, responseLines),
                         divideUp(out.region.samples, samplesPerThread * warp)};
    launch("SURF's responses", responseKernel<Sum>, grid, dim3(warp, responseLines), stream, sums, filter, out);
}

template <class Sum>
void findMaximaCuda(const std::vector<OctavePlan<Sum>>& plans, int limit, KeypointArray& out, Stream& stream) {
    const Buffer count(sizeof(int), stream);
    // Room for as many as pure noise gives at the default intervals. If there are more, the search is run again.
    out.count = static_cast<int>(plans[0].search.candidates.pixels() / 24) + 1024;
    for (int capacity = 0; out.count > capacity; out.count = download<int>(count, stream)[0]) {
        capacity = out.count;
        out.buffer = Buffer(capacity * std::int64_t{sizeof(Keypoint)}, stream);
        zeroBytes(count.data(), count.bytes(), stream);
        for (const OctavePlan<Sum>& plan : plans) {
            const Region region = plan.search.candidates.grown({1, 1});
            const std::int64_t pitch = roundUp(region.samples, warp);
            const Buffer responses(plan.search.intervals * region.lines * pitch * sizeof(float), stream);
            const ResponseStack stack{{responses.data<float>(), region, pitch}, region.lines * pitch};
            for (int interval = 0; interval < plan.search.intervals; ++interval)
                respondCuda(plan.search.sums, plan.filters[interval],
                            {stack.first.data + interval * stack.stride, region, pitch}, stream);
            forEachPixelCuda(
                plan.search.candidates,
                MaximaFormula<Sum>{plan.search, stack, {out.buffer.data<Keypoint>(), capacity, count.data<int>()}},
                stream);
        }
    }
    if (out.count > 1) sortKeypoints(out, stream);
    out.count = std::min(out.count, limit);
}

BURSTLENS_SURF_DETECTOR(Cuda, std::uint32_t)
BURSTLENS_SURF_DETECTOR(Cuda, std::uint64_t)
BURSTLENS_PIXEL_KERNEL(SortColumnsFormula<std::uint32_t>);
BURSTLENS_PIXEL_KERNEL(SortColumnsFormula<std::uint64_t>);

}  // namespace burstlens
