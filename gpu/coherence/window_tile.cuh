#pragma once

#include <cuda_runtime.h>

#include <type_traits>

#include "gpu/coherence/formulas.h"

// Window sums for one tile of 8 lines, shared by the coherence and ESD kernels.
//
// First each thread owns a column, and sums down it. Then each warp owns a line, and each lane sums across for
// 8 neighbouring pixels. Nothing is ever subtracted, so a bright target leaves no trace outside its window.
// Tiles start at multiples of 8 in the image, which fixes the order of every sum whatever the region.
namespace burstlens {

/// Neighbouring windows that one thread sums, sharing what they have in common.
inline constexpr int runLength = 8;
/// Columns of a tile with its halo: one per thread, and one warp per line.
inline constexpr int tileThreads = 32 * runLength;

/// The most pixels across that a tile finishes.
constexpr int tileSamples(Window window) { return (tileThreads - (window.samples - 1)) / runLength * runLength; }

constexpr int runStart(int position) { return position & ~(runLength - 1); }

struct TileMemory {
    /// One spare slot after each run puts the lanes of the second pass in different banks.
    Terms columnSums[runLength][tileThreads + tileThreads / runLength];
    unsigned validBits[runLength][tileThreads / 32 + 1];
};

template <class Reference, class Secondary>
struct TypedPair {
    View<const Reference> reference;
    View<const Secondary> secondary;
    Region bounds;

    TypedPair(View<const Reference> m, View<const Secondary> s)
        : reference(m), secondary(s), bounds(m.region.intersected(s.region)) {}
};

/// A run of finished windows. Bit k of `valid` is for pixel k.
struct WindowRun {
    Terms sums[runLength];
    unsigned valid;
};

/// sums[k] = fetch(k) + … + fetch(k + Width − 1), for windows too short to share a core.
template <int Width, class Fetch>
__device__ __forceinline__ void sumShortWindows(Fetch fetch, Terms (&sums)[runLength]) {
    Terms terms[runLength + Width - 1];
#pragma unroll
    for (int i = 0; i < runLength + Width - 1; ++i) terms[i] = fetch(i, Width);
#pragma unroll
    for (int k = 0; k < runLength; ++k) {
        sums[k] = terms[k];
#pragma unroll
        for (int i = 1; i < Width; ++i) sums[k] = sums[k] + terms[k + i];
    }
}

/// The same for width ≥ runLength. Each window is a tail of the first terms, the core that all share, and a
/// head of the last terms.
template <class Fetch>
__device__ __forceinline__ void sumLongWindows(int width, Fetch fetch, Terms (&sums)[runLength]) {
    sums[runLength - 1] = fetch(runLength - 1, width);
#pragma unroll
    for (int k = runLength - 2; k >= 0; --k) sums[k] = sums[k + 1] + fetch(k, width);
    Terms rest{};
#pragma unroll 4
    for (int i = runLength; i < width; ++i) rest = rest + fetch(i, width);
    sums[0] = sums[0] + rest;
#pragma unroll
    for (int k = 1; k < runLength; ++k) {
        rest = rest + fetch(width - 1 + k, width);
        sums[k] = sums[k] + rest;
    }
}

template <class Fetch>
__device__ __forceinline__ void sumWindows(int width, Fetch fetch, Terms (&sums)[runLength]) {
    switch (width) {
        case 1: return sumShortWindows<1>(fetch, sums);
        case 2: return sumShortWindows<2>(fetch, sums);
        case 3: return sumShortWindows<3>(fetch, sums);
        case 4: return sumShortWindows<4>(fetch, sums);
        case 5: return sumShortWindows<5>(fetch, sums);
        case 6: return sumShortWindows<6>(fetch, sums);
        case 7: return sumShortWindows<7>(fetch, sums);
        default: return sumLongWindows(width, fetch, sums);
    }
}

template <class Pair>
__device__ __forceinline__ void sumDownColumns(const Pair& pair, Window window, int line, int sample,
                                               TileMemory& memory) {
    const int thread = threadIdx.x;
    const int top = line - (window.lines - 1) / 2;
    const int column = sample - (window.samples - 1) / 2 + thread;
    const bool inside = column >= pair.bounds.sample && column < pair.bounds.endSample();
    const unsigned lines = inside ? pair.bounds.lines : 0;
    const auto* m = pair.reference.pointer(top, column);
    const auto* s = pair.secondary.pointer(top, column);

    unsigned valid = 0;
    Terms sums[runLength];
    const auto fetch = [&](int i, int height) {
        std::remove_cvref_t<decltype(*m)> reference{};
        std::remove_cvref_t<decltype(*s)> secondary{};
        if (static_cast<unsigned>(top + i - pair.bounds.line) < lines) {
            reference = m[i * pair.reference.pitch];
            secondary = s[i * pair.secondary.pitch];
        }
        const Terms terms = termsOf(toFloat(reference), toFloat(secondary));
        const auto centre = static_cast<unsigned>(i - (height - 1) / 2);
        if (centre < runLength && terms.valid()) valid |= 1U << centre;
        return terms;
    };
    sumWindows(window.lines, fetch, sums);
#pragma unroll
    for (int k = 0; k < runLength; ++k) {
        memory.columnSums[k][thread + thread / runLength] = sums[k];
        const unsigned bits = __ballot_sync(~0U, (valid >> k) & 1U);
        if (thread % 32 == 0) memory.validBits[k][thread / 32] = bits;
    }
}

/// The windows of pixels (line + warp, sample + 8·lane + 0..7). The whole block calls it, and synchronises
/// before it uses `memory` again. Lanes at or beyond `samples` get no valid pixel.
template <class Pair>
__device__ __forceinline__ WindowRun sumTile(const Pair& pair, Window window, int line, int sample, int samples,
                                             TileMemory& memory) {
    sumDownColumns(pair, window, line, sample, memory);
    __syncthreads();
    const int warp = threadIdx.x / 32;
    const int lane = threadIdx.x % 32;
    WindowRun run{};
    if (lane * runLength >= samples) return run;
    const Terms* first = &memory.columnSums[warp][lane * (runLength + 1)];
    sumWindows(
        window.samples, [&](unsigned i, int) { return first[i + i / runLength]; }, run.sums);
    const unsigned centre = lane * runLength + (window.samples - 1) / 2;
    const unsigned* words = &memory.validBits[warp][centre / 32];
    run.valid = __funnelshift_r(words[0], centre % 32 > 32 - runLength ? words[1] : 0, centre % 32);
    return run;
}

}  // namespace burstlens
