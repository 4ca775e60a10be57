#include "gpu/coherence/window_tile.cuh"
#include "gpu/runtime/launch.cuh"

namespace burstlens {
namespace {

/// A line of a tile's output.
struct TileLine {
    int line;
    int left;
    int samples;
};

/// The whole warp calls it. Where the line is whole and aligned, neighbouring lanes trade halves, so that each store
/// fills whole sectors of memory.
template <class T>
__device__ __forceinline__ void storeRun(const View<T>& out, TileLine at, const T (&values)[runLength]) {
    const int lane = threadIdx.x % 32;
    T* first = out.pointer(at.line, at.left);
    if (at.left < out.region.sample || at.left + at.samples > out.region.endSample() ||
        reinterpret_cast<std::uintptr_t>(first) % sizeof(float4) != 0) {
#pragma unroll
        for (int k = 0; k < runLength; ++k) {
            const int offset = lane * runLength + k;
            if (offset < at.samples && out.region.contains(at.line, at.left + offset)) first[offset] = values[k];
        }
        return;
    }
    constexpr int vectors = sizeof(values) / sizeof(float4);
    const bool odd = lane % 2 != 0;
    float4* to = reinterpret_cast<float4*>(first) + (lane & ~1) * vectors + lane % 2;
#pragma unroll
    for (int vector = 0; vector < vectors; vector += 2) {
        const float* own = reinterpret_cast<const float*>(values) + 4 * vector;
        float ofEven[4];
        float ofOdd[4];
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            const float traded = __shfl_xor_sync(~0U, odd ? own[i] : own[4 + i], 1);
            ofEven[i] = odd ? traded : own[i];
            ofOdd[i] = odd ? own[4 + i] : traded;
        }
        if ((lane & ~1) * runLength < at.samples) __stcs(to + vector, {ofEven[0], ofEven[1], ofEven[2], ofEven[3]});
        if ((lane | 1) * runLength < at.samples)
            __stcs(to + vectors + vector, {ofOdd[0], ofOdd[1], ofOdd[2], ofOdd[3]});
    }
}

__device__ __forceinline__ void store(const WindowRun& run, const CoherenceOutputs& out, TileLine at) {
    CFloat32 gamma[runLength];
    float magnitude[runLength];
#pragma unroll
    for (int k = 0; k < runLength; ++k) {
        gamma[k] = complexCoherence(run.sums[k]);
        magnitude[k] = run.isValid(k) ? coherenceMagnitude(gamma[k]) : noData;
    }
    if (out.magnitude) storeRun(out.magnitude, at, magnitude);
    if (!out.complex) return;
#pragma unroll
    for (int k = 0; k < runLength; ++k) gamma[k] = run.isValid(k) ? gamma[k] : CFloat32{};
    storeRun(out.complex, at, gamma);
}

template <class Pair, int MostLines>
__global__ void __launch_bounds__(tileThreads, 2)
    coherenceKernel(BlockGrid grid, const __grid_constant__ Pair pair, Window window, int blockLines,
                    const __grid_constant__ CoherenceOutputs out, Region region) {
    __shared__ TileMemory memory;
    const int samples = tileSamples(window);
    const int first = runStart(region.line) + grid.row() * blockLines;
    const int end = min(first + blockLines, region.endLine());
    const int left = runStart(region.sample) + grid.column() * samples;
    ColumnWalk<Pair, MostLines> walk(pair, window, first, left);
    // Loads on their way hold registers, so each height starts them where it has some to spare.
    constexpr bool low = MostLines < runLength;
    constexpr bool tall = MostLines > runLength;
    for (int top = first; top < end; top += runLength) {
        const bool more = top + runLength < end;
        if (low && more) walk.prefetch();
        if (tall && top > first) walk.fetch();
        walk.sumInto(memory);
        if (!low && !tall && more) walk.fetch();
        __syncthreads();
        const int line = top + threadIdx.x / 32;
        if (line >= region.line && line < end) store(WindowRun(memory, window.samples), out, {line, left, samples});
        if (low && more) walk.fetch();
        __syncthreads();
    }
}

}  // namespace

void coherenceCuda(PairView pair, Window window, CoherenceOutputs out, Stream& stream) {
    // Long walks spread the cost of their first window. Several waves of blocks keep a large card evenly busy.
    constexpr int wantedBlocks = 2048;
    const Region region = out.region();
    const int tiles = divideUp(region.endLine() - runStart(region.line), runLength);
    const int across = divideUp(region.endSample() - runStart(region.sample), tileSamples(window));
    const int shortest = 2 + window.lines / 4;
    const int walked = std::clamp(tiles / divideUp(wantedBlocks, across), shortest, 48);
    withComplex(pair.reference, [&](auto reference) {
        withComplex(pair.secondary, [&](auto secondary) {
            TypedPair typed(reference, secondary);
            withHeight(window, [&](auto height) {
                launch("coherence", coherenceKernel<decltype(typed), decltype(height)::value>,
                       {divideUp(tiles, walked), across}, tileThreads, stream, typed, window, walked * runLength, out,
                       region);
            });
        });
    });
}

}  // namespace burstlens
