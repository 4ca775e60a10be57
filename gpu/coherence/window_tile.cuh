#pragma once

#include <type_traits>

#include "gpu/coherence/formulas.h"
#include "gpu/runtime/launch.cuh"

// Window sums for tiles of 8 lines, shared by the coherence and ESD kernels.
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
    /// Lanes beyond the pixels that a tile finishes read on, and their sums are dropped.
    Terms spare[largestWindow + 2 * runLength];
    /// For each pixel across, a bit for each line.
    alignas(8) std::uint8_t valid[tileThreads];
};

template <class ReferenceSample, class SecondarySample>
struct TypedPair {
    using Reference = ReferenceSample;
    using Secondary = SecondarySample;

    View<const Reference> reference;
    View<const Secondary> secondary;
    Region bounds;

    TypedPair(View<const Reference> m, View<const Secondary> s)
        : reference(m), secondary(s), bounds(m.region.intersected(s.region)) {}
};

/// Calls `use` with the least of three heights that the window has room in, as a type. Each has a kernel.
template <class Use>
void withHeight(Window window, Use use) {
    constexpr int usual = 5;
    if (window.lines <= usual) return use(std::integral_constant<int, usual>());
    window.lines <= runLength ? use(std::integral_constant<int, runLength>())
                              : use(std::integral_constant<int, largestWindow>());
}

/// Asks for a tile's lines of both images to be brought into the second-level cache. The whole block calls it.
template <class Pair>
__device__ __forceinline__ void prefetchTile(const Pair& pair, int top, int left) {
    const int line = top + threadIdx.x / 32;
    const auto prefetch = [&](const auto& view) {
        const int offset = threadIdx.x % 32 * (128 / sizeof(*view.data));
        if (offset < tileThreads && pair.bounds.contains(line, left + offset))
            asm volatile("prefetch.global.L2 [%0];" ::"l"(view.pointer(line, left + offset)));
    };
    prefetch(pair.reference);
    prefetch(pair.secondary);
}

/// A sample as it is loaded. One word for CInt16, so that it takes one register while it is on its way.
template <class T>
using Loaded = std::conditional_t<std::is_same_v<T, CInt16>, int, float2>;

__device__ __forceinline__ CFloat32 toFloat(int z) {
    return {static_cast<float>(static_cast<std::int16_t>(z)), static_cast<float>(z >> 16)};
}
__device__ __forceinline__ CFloat32 toFloat(float2 z) { return {z.x, z.y}; }
__device__ __forceinline__ bool isValid(int z, float) { return z != 0; }
__device__ __forceinline__ bool isValid(float2, float power) { return isValidPower(power); }

/// Up to a tile's height of one column of both images. What lies outside them is zero.
template <class Pair>
struct ColumnRun {
    Loaded<typename Pair::Reference> reference[runLength];
    Loaded<typename Pair::Secondary> secondary[runLength];

    /// The lines from `top + First`. After `lastUse`, the caches may drop them first.
    template <int First = 0>
    __device__ __forceinline__ void load(const Pair& pair, int top, int column, bool lastUse = false) {
        const auto* m = reinterpret_cast<const Loaded<typename Pair::Reference>*>(pair.reference.pointer(top, column));
        const auto* s = reinterpret_cast<const Loaded<typename Pair::Secondary>*>(pair.secondary.pointer(top, column));
        const auto take = [&](int i) {
            const auto read = [=](const auto* at) { return lastUse ? __ldcs(at) : __ldg(at); };
            reference[i] = read(linesOn(m, i, pair.reference.pitch));
            secondary[i] = read(linesOn(s, i, pair.secondary.pitch));
        };
        const Region& bounds = pair.bounds;
        const bool across = static_cast<unsigned>(column - bounds.sample) < static_cast<unsigned>(bounds.samples);
        if (across && top + First >= bounds.line && top + runLength <= bounds.endLine()) {
#pragma unroll
            for (int i = First; i < runLength; ++i) take(i);
            return;
        }
#pragma unroll
        for (int i = First; i < runLength; ++i) {
            reference[i] = {};
            secondary[i] = {};
            if (across && top + i >= bounds.line && top + i < bounds.endLine()) take(i);
        }
    }

    __device__ __forceinline__ CFloat32 product(int i) const {
        return timesConjugate(toFloat(reference[i]), toFloat(secondary[i]));
    }

    /// Sets bit `i` of `bits` for a valid pixel.
    __device__ __forceinline__ Terms terms(int i, unsigned& bits) const {
        const CFloat32 z = product(i);
        const Terms all{z.re, z.im, power(toFloat(reference[i])), power(toFloat(secondary[i]))};
        const bool valid = isValid(reference[i], all.referencePower) & isValid(secondary[i], all.secondaryPower);
        bits |= valid ? 1U << i : 0;
        return valid ? all : Terms{};
    }
};

/// A thread's way down its column, a tile at a time. The lines that a tile's windows end on are its head.
///
/// A short window takes its other lines from the head before. A tall one is a part of its first 8 lines, which are read
/// again, a few more, the totals of some earlier heads, and a part of the head.
template <class Pair, int MostLines>
class ColumnWalk {
public:
    /// For the tile with this first pixel.
    __device__ __forceinline__ ColumnWalk(const Pair& pair, Window window, int line, int sample)
        : pair_(pair),
          height_(window.lines),
          reach_((window.samples - 1) / 2),
          column_(sample - reach_ + threadIdx.x),
          head_(line + window.lines / 2) {
        if constexpr (isTall) {
            for (int before = divideUp(height_ - 1, runLength); before > 0; --before) {
                next_.load(pair, head_ - before * runLength, column_);
                addHead([](int, Terms) {});
            }
            fetch();
        } else {
            ColumnRun<Pair> earlier;
            earlier.template load<runLength - keptCount>(pair, head_ - runLength, column_);
            fetch();
            unsigned bits = 0;
#pragma unroll
            for (int i = 0; i < keptCount; ++i) kept_[i] = earlier.terms(runLength - 1 - i, bits);
            remember(bits);
        }
    }

    /// Starts the next head on its way.
    __device__ __forceinline__ void fetch() { next_.load(pair_, head_, column_); }
    /// The same for the head after that, as far as the cache.
    __device__ __forceinline__ void prefetch() const { prefetchTile(pair_, head_ + runLength, column_ - threadIdx.x); }

    __device__ __forceinline__ void sumInto(TileMemory& memory) {
        const unsigned thread = threadIdx.x;
        const auto store = [&](int k, Terms sum) { memory.columnSums[k][thread + thread / runLength] = sum; };
        isTall ? sumTall(store) : sumShort(store);
        memory.valid[(thread - reach_) % tileThreads] = static_cast<std::uint8_t>(valid_ >> (56 - height_ / 2));
        head_ += runLength;
    }

private:
    static constexpr bool isTall = MostLines > runLength;
    static constexpr int keptCount = (isTall ? runLength : MostLines) - 1;

    __device__ __forceinline__ void remember(unsigned bits) { valid_ = valid_ >> 8 | std::uint64_t{bits} << 56; }

    __device__ __forceinline__ void keep(Terms latest) {
#pragma unroll
        for (int i = keptCount - 1; i > 0; --i) kept_[i] = kept_[i - 1];
        kept_[0] = latest;
    }

    /// Adds the latest `count` of what is kept.
    __device__ __forceinline__ Terms plusKept(Terms sum, int count) const {
#pragma unroll
        for (int i = 0; i < keptCount; ++i) {
            const float weight = i < count ? 1 : 0;
            sum = {fmaf(weight, kept_[i].re, sum.re), fmaf(weight, kept_[i].im, sum.im),
                   fmaf(weight, kept_[i].referencePower, sum.referencePower),
                   fmaf(weight, kept_[i].secondaryPower, sum.secondaryPower)};
        }
        return sum;
    }

    template <class Store>
    __device__ __forceinline__ void sumShort(Store store) {
        unsigned bits = 0;
#pragma unroll
        for (int k = 0; k < runLength; ++k) {
            const Terms own = next_.terms(k, bits);
            store(k, plusKept(own, height_ - 1));
            keep(own);
        }
        remember(bits);
    }

    /// Gives `use` the head's running totals.
    template <class Use>
    __device__ __forceinline__ void addHead(Use use) {
        unsigned bits = 0;
        Terms total;
#pragma unroll
        for (int k = 0; k < runLength; ++k)
            use(k, total = k == 0 ? next_.terms(k, bits) : total + next_.terms(k, bits));
        remember(bits);
        keep(total);
    }

    template <class Store>
    __device__ __forceinline__ void sumTall(Store store) {
        const int top = head_ - (height_ - 1);
        const int between = height_ - 1 - runLength;
        unsigned ignored = 0;
        Terms core = plusKept({}, between / runLength);
        ColumnRun<Pair> run;
        if (between % runLength != 0) {
            run.load(pair_, top + runLength, column_);
#pragma unroll
            for (int i = 0; i < runLength - 1; ++i) {
                if (i >= between % runLength) break;
                core = core + run.terms(i, ignored);
            }
        }
        run.load(pair_, top, column_, true);
        Terms tails[runLength];
#pragma unroll
        for (int k = runLength - 1; k >= 0; --k) tails[k] = core = core + run.terms(k, ignored);
        addHead([&](int k, Terms total) { store(k, tails[k] + total); });
    }

    const Pair& pair_;
    int height_;
    int reach_;
    int column_;
    int head_;
    ColumnRun<Pair> next_;
    /// The latest first: the last lines' terms, or under a tall window the heads' totals.
    Terms kept_[keptCount] = {};
    std::uint64_t valid_ = 0;  ///< A bit for each line, with the last head's at the top.
};

/// The finished windows of pixels (tile's line + warp, tile's sample + 8·lane + 0..7).
struct WindowRun {
    Terms sums[runLength];
    uint2 validBytes;

    /// Once the block has filled `memory`.
    __device__ __forceinline__ WindowRun(const TileMemory& memory, int width) {
        const int line = threadIdx.x / 32;
        const int lane = threadIdx.x % 32;
        const uint2 bytes = reinterpret_cast<const uint2*>(memory.valid)[lane];
        validBytes = {bytes.x >> line, bytes.y >> line};
        const Terms* first = &memory.columnSums[line][lane * (runLength + 1)];
        const auto at = [first](unsigned i) { return first[i + i / runLength]; };
        if (width < runLength) {
#pragma unroll
            for (int k = 0; k < runLength; ++k) sums[k] = at(k);
#pragma unroll 1
            for (int i = 1; i < width; ++i) {
#pragma unroll
                for (int k = 0; k < runLength; ++k) sums[k] = sums[k] + at(k + i);
            }
            return;
        }
        // Each window is a tail of the first terms, the core that all share, and a head of the last terms.
        sums[runLength - 1] = at(runLength - 1);
#pragma unroll
        for (int k = runLength - 2; k >= 0; --k) sums[k] = sums[k + 1] + at(k);
        Terms rest{};
        const Terms* group = first + runLength + 1;
#pragma unroll 1
        for (int left = width / runLength; left > 1; --left, group += runLength + 1) {
#pragma unroll
            for (int i = 0; i < runLength; ++i) rest = rest + group[i];
        }
#pragma unroll 1
        for (int i = 0; i < width % runLength; ++i) rest = rest + group[i];
        sums[0] = sums[0] + rest;
#pragma unroll
        for (int k = 1; k < runLength; ++k) {
            rest = rest + at(width - 1 + k);
            sums[k] = sums[k] + rest;
        }
    }

    __device__ __forceinline__ bool isValid(int k) const {
        return ((k < 4 ? validBytes.x : validBytes.y) >> (k % 4 * 8)) & 1U;
    }
};

}  // namespace burstlens
