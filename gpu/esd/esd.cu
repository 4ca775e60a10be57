#include "gpu/coherence/window_tile.cuh"
#include "gpu/esd/formulas.h"
#include "gpu/runtime/launch.cuh"

namespace burstlens {
namespace {

/// A block walks down this many tiles before it hands its bins over. More would leave an overlap of 120 lines
/// too few blocks to fill a large card.
constexpr int tilesPerBlock = 4;
static_assert(std::int64_t{tilesPerBlock} * runLength * tileThreads * phasorUnit < (std::int64_t{1} << 31),
              "a block's sums must fit 32 bits");

struct BlockMemory {
    union {
        TileMemory tile;
        /// Takes the coherence from runs back to columns, in which the samples are read coalesced.
        float coherence[runLength][tileThreads];
    };
    int re[coherenceBins];
    int im[coherenceBins];
    unsigned pixels[divideUp(coherenceBins, 2)];  ///< Two 16-bit counts each, to stay within 48 KiB.
};

template <class Pair>
struct TypedOverlap {
    Pair looks[2];
};

/// Leaves the mean coherence of the two looks in memory.coherence.
template <int MostLines, class Pair>
__device__ __forceinline__ void meanCoherence(const TypedOverlap<Pair>& overlap, Window window, int top, int left,
                                              BlockMemory& memory) {
    float mean[runLength] = {};
#pragma unroll 1
    for (const Pair& look : overlap.looks) {
        ColumnWalk<Pair, MostLines>(look, window, top, left).sumInto(memory.tile);
        __syncthreads();
        const WindowRun run(memory.tile, window.samples);
#pragma unroll
        for (int k = 0; k < runLength; ++k)
            mean[k] += run.isValid(k) ? 0.5F * coherenceMagnitude(complexCoherence(run.sums[k])) : noData;
        __syncthreads();
    }
    auto* to = reinterpret_cast<float4*>(&memory.coherence[threadIdx.x / 32][threadIdx.x % 32 * runLength]);
    to[0] = {mean[0], mean[1], mean[2], mean[3]};
    to[1] = {mean[4], mean[5], mean[6], mean[7]};
    __syncthreads();
}

/// Bins a thread's column of the tile, or writes its maps.
template <class Pair>
__device__ __forceinline__ void finishColumn(const TypedOverlap<Pair>& overlap, int top, int sample, Region region,
                                             const EsdOutputs& out, BlockMemory& memory) {
    ColumnRun<Pair> forward;
    ColumnRun<Pair> backward;
    forward.load(overlap.looks[0], top, sample);
    backward.load(overlap.looks[1], top, sample);
    float c[runLength];
    CFloat32 d[runLength];
    const auto wanted = [&](int k) {
        return static_cast<unsigned>(top + k - region.line) < static_cast<unsigned>(region.lines);
    };
#pragma unroll
    for (int k = 0; k < runLength; ++k) {
        c[k] = memory.coherence[k][threadIdx.x];
        d[k] = doubleDifference(forward.product(k), backward.product(k));
        if (out.bins == nullptr || !(c[k] >= 0.0F) || !wanted(k)) continue;
        const unsigned bin = coherenceBin(c[k]);
        atomicAdd(&memory.re[bin], toFixedPoint(d[k].re));
        atomicAdd(&memory.im[bin], toFixedPoint(d[k].im));
        atomicAdd(&memory.pixels[bin / 2], 1U << (bin % 2 * 16));
    }
    if (!out.coherence && !out.phasor) return;
#pragma unroll
    for (int k = 0; k < runLength; ++k) {
        if (out.coherence && wanted(k)) out.coherence.at(top + k, sample) = c[k];
        if (out.phasor && wanted(k)) out.phasor.at(top + k, sample) = c[k] >= 0.0F ? d[k] : CFloat32{};
    }
}

__device__ __forceinline__ void addTo(std::int64_t& total, std::int64_t part) {
    atomicAdd(reinterpret_cast<unsigned long long*>(&total), static_cast<unsigned long long>(part));
}

template <class Pair, int MostLines>
__global__ void __launch_bounds__(tileThreads, MostLines > runLength ? 2 : 3)
    esdKernel(BlockGrid grid, const __grid_constant__ TypedOverlap<Pair> overlap, Window window, Region region,
              RangeBlocks blocks, const __grid_constant__ EsdOutputs out) {
    __shared__ BlockMemory memory;
    const int tilesAcross = divideUp(blocks.width(), tileSamples(window));
    const int rangeBlock = grid.column() / tilesAcross;
    const int left = rangeBlock * blocks.width() + grid.column() % tilesAcross * tileSamples(window);
    const int samples = min(tileSamples(window), (rangeBlock + 1) * blocks.width() - left);
    if (left >= region.endSample() || left + samples <= region.sample) return;

    for (int bin = threadIdx.x; bin < coherenceBins; bin += tileThreads) {
        memory.re[bin] = 0;
        memory.im[bin] = 0;
        if (bin % 2 == 0) memory.pixels[bin / 2] = 0;
    }
    const int first = runStart(region.line) + grid.row() * tilesPerBlock * runLength;
    const int end = min(first + tilesPerBlock * runLength, region.endLine());
    const int sample = left + threadIdx.x;
    for (int top = first; top < end; top += runLength) {
        for (const Pair& look : overlap.looks) {
            if (top + runLength < end)
                prefetchTile(look, top + runLength + window.lines / 2, left - (window.samples - 1) / 2);
        }
        meanCoherence<MostLines>(overlap, window, top, left, memory);
        if (threadIdx.x < samples && sample >= region.sample && sample < region.endSample())
            finishColumn(overlap, top, sample, region, out, memory);
        __syncthreads();
    }
    for (int bin = threadIdx.x; out.bins != nullptr && bin < coherenceBins; bin += tileThreads) {
        const unsigned pixels = (memory.pixels[bin / 2] >> (bin % 2 * 16)) & 0xFFFFU;
        if (pixels == 0) continue;
        PhasorSum& sum = out.bins[rangeBlock * coherenceBins + bin];
        addTo(sum.re, memory.re[bin]);
        addTo(sum.im, memory.im[bin]);
        addTo(sum.pixels, pixels);
    }
}

template <class T>
View<const T> typedLike(View<const T>, ConstView view) {
    return view.as<T>();
}

}  // namespace

void esdCuda(OverlapView overlap, Window window, Region region, RangeBlocks blocks, EsdOutputs out, Stream& stream) {
    const BlockGrid grid{divideUp(region.endLine() - runStart(region.line), tilesPerBlock * runLength),
                         blocks.count() * divideUp(blocks.width(), tileSamples(window))};
    withComplex(overlap.forward.reference, [&](auto reference) {
        withComplex(overlap.forward.secondary, [&](auto secondary) {
            TypedPair forward(reference, secondary);
            TypedPair backward(typedLike(reference, overlap.backward.reference),
                               typedLike(secondary, overlap.backward.secondary));
            using Pair = decltype(forward);
            withHeight(window, [&](auto height) {
                launch("ESD", esdKernel<Pair, decltype(height)::value>, grid, tileThreads, stream,
                       TypedOverlap<Pair>{{forward, backward}}, window, region, blocks, out);
            });
        });
    });
}

BURSTLENS_PIXEL_KERNEL(BinTotalFormula);
BURSTLENS_PIXEL_KERNEL(KeptMaskFormula);

}  // namespace burstlens
