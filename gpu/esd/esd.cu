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

template <class Pair>
__device__ __forceinline__ CFloat32 productAt(const Pair& pair, int line, int sample) {
    return timesConjugate(toFloat(pair.reference.at(line, sample)), toFloat(pair.secondary.at(line, sample)));
}

/// Leaves the mean coherence of the two looks in memory.coherence.
template <class Pair>
__device__ __forceinline__ void meanCoherence(const TypedOverlap<Pair>& overlap, Window window, int top, int left,
                                              int samples, BlockMemory& memory) {
    float mean[runLength] = {};
#pragma unroll 1
    for (const Pair& look : overlap.looks) {
        const WindowRun run = sumTile(look, window, top, left, samples, memory.tile);
#pragma unroll
        for (int k = 0; k < runLength; ++k) {
            mean[k] += (run.valid >> k) & 1U ? 0.5F * coherenceMagnitude(complexCoherence(run.sums[k])) : noData;
        }
        __syncthreads();
    }
    auto* to = reinterpret_cast<float4*>(&memory.coherence[threadIdx.x / 32][threadIdx.x % 32 * runLength]);
    to[0] = {mean[0], mean[1], mean[2], mean[3]};
    to[1] = {mean[4], mean[5], mean[6], mean[7]};
    __syncthreads();
}

__device__ __forceinline__ void addTo(std::int64_t& total, std::int64_t part) {
    atomicAdd(reinterpret_cast<unsigned long long*>(&total), static_cast<unsigned long long>(part));
}

template <class Pair>
__global__ void __launch_bounds__(tileThreads, 3)
    esdKernel(BlockGrid grid, const __grid_constant__ TypedOverlap<Pair> overlap, Window window, Region region,
              RangeBlocks blocks, EsdOutputs out) {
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
    const int sample = left + threadIdx.x;
    for (int top = first; top < min(first + tilesPerBlock * runLength, region.endLine()); top += runLength) {
        meanCoherence(overlap, window, top, left, samples, memory);
        CFloat32 products[runLength][2] = {};
        const auto wanted = [&](int k) { return threadIdx.x < samples && region.contains(top + k, sample); };
#pragma unroll
        for (int k = 0; k < runLength; ++k) {
            if (!wanted(k)) continue;
            products[k][0] = productAt(overlap.looks[0], top + k, sample);
            products[k][1] = productAt(overlap.looks[1], top + k, sample);
        }
#pragma unroll
        for (int k = 0; k < runLength; ++k) {
            if (!wanted(k)) continue;
            const float c = memory.coherence[k][threadIdx.x];
            const CFloat32 d = c >= 0.0F ? doubleDifference(products[k][0], products[k][1]) : CFloat32{};
            if (out.coherence) out.coherence.at(top + k, sample) = c;
            if (out.phasor) out.phasor.at(top + k, sample) = d;
            if (out.bins == nullptr || !(c >= 0.0F)) continue;
            const int bin = coherenceBin(c);
            atomicAdd(&memory.re[bin], toFixedPoint(d.re));
            atomicAdd(&memory.im[bin], toFixedPoint(d.im));
            atomicAdd(&memory.pixels[bin / 2], 1U << (bin % 2 * 16));
        }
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
            launch("ESD", esdKernel<Pair>, grid, tileThreads, stream, TypedOverlap<Pair>{{forward, backward}}, window,
                   region, blocks, out);
        });
    });
}

BURSTLENS_PIXEL_KERNEL(KeptMaskFormula);

}  // namespace burstlens
