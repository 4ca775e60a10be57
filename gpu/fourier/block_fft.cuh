#pragma once

#include <type_traits>

#include "gpu/runtime/launch.cuh"
#include "gpu/runtime/samples.h"

/// A forward FFT of a power of two of points, inside a kernel. cuFFT needs a plan for each size, which takes many
/// frames' time to make, and it must read and write every point. This needs no plan, and the points can stay in
/// registers.
///
/// It is Stockham's transform with a radix of 16, and a smaller radix in the last pass where the size calls for one.
namespace burstlens {

inline constexpr int pointsPerThread = 16;
inline constexpr int smallestBlockFft = 32;
inline constexpr int largestBlockFft = 4096;

/// Transforms `Count` values that lie `Stride` apart in registers. The results take their places, in natural order.
template <int Count, int Stride>
__device__ __forceinline__ void transformInRegisters(CFloat32* values) {
    if constexpr (Count > 1) {
        transformInRegisters<Count / 2, 2 * Stride>(values);
        transformInRegisters<Count / 2, 2 * Stride>(values + Stride);
        // cos(2πk/16), from which the sines follow too.
        constexpr float cosines[8] = {1, 0.92387953F,  0.70710678F,  0.38268343F,
                                      0, -0.38268343F, -0.70710678F, -0.92387953F};
        CFloat32 results[Count];
#pragma unroll
        for (int k = 0; k < Count / 2; ++k) {
            const CFloat32 even = values[2 * k * Stride];
            const CFloat32 odd = values[(2 * k + 1) * Stride];
            const int turn = k * 16 / Count;
            if (turn == 0 || turn == 4) {
                const CFloat32 turned = turn == 0 ? odd : CFloat32{odd.im, -odd.re};
                results[k] = {even.re + turned.re, even.im + turned.im};
                results[k + Count / 2] = {even.re - turned.re, even.im - turned.im};
            } else {
                const float c = cosines[turn];
                const float s = cosines[turn < 4 ? 4 - turn : turn - 4];
                results[k] = {fmaf(s, odd.im, fmaf(c, odd.re, even.re)), fmaf(-s, odd.re, fmaf(c, odd.im, even.im))};
                results[k + Count / 2] = {fmaf(2, even.re, -results[k].re), fmaf(2, even.im, -results[k].im)};
            }
        }
#pragma unroll
        for (int k = 0; k < Count; ++k) values[k * Stride] = results[k];
    }
}

/// `threads` neighbouring threads share one transform, and a block holds `perBlock` of them. Thread t has the points
/// t + i·`threads`, before and after. All threads of the block must call `transform` together.
template <int Points>
class BlockFft {
public:
    static constexpr int threads = Points / pointsPerThread;
    static constexpr int blockThreads = threads > 64 ? threads : 64;
    static constexpr int perBlock = blockThreads / threads;

    /// A gap after every 16 points puts the threads' writes in different banks.
    struct Exchange {
        float2 points[perBlock][Points + Points / 16];
    };

    __device__ static int lane() { return threadIdx.x % threads; }
    __device__ static int group() { return threadIdx.x / threads; }

    /// A thread's twiddle factors are the same for every transform, so they stay in registers.
    __device__ BlockFft() {
        prepare<16>(second_);
        prepare<256>(third_);
    }

    __device__ __forceinline__ void transform(CFloat32 (&values)[pointsPerThread], Exchange& exchange) const {
        transformInRegisters<pointsPerThread, 1>(values);
        nextPass<16>(values, second_, exchange);
        nextPass<256>(values, third_, exchange);
    }

private:
    /// The radix of the pass that joins transforms of `Done` points.
    template <int Done>
    static constexpr int radix = Points / Done < 16 ? Points / Done : 16;

    template <int Done>
    __device__ __forceinline__ static void prepare(CFloat32 (&twiddles)[pointsPerThread]) {
        if constexpr (Done < Points) {
            constexpr int butterflies = pointsPerThread / radix<Done>;
#pragma unroll
            for (int i = butterflies; i < pointsPerThread; ++i) {
                const int butterfly = lane() + i % butterflies * threads;
                const auto halfTurns = static_cast<float>(-2 * (i / butterflies) * (butterfly % Done));
                sincospif(halfTurns / (Done * radix<Done>), &twiddles[i].im, &twiddles[i].re);
            }
        }
    }

    template <int Done>
    __device__ __forceinline__ static void nextPass(CFloat32 (&values)[pointsPerThread],
                                                    const CFloat32 (&twiddles)[pointsPerThread], Exchange& exchange) {
        if constexpr (Done < Points) {
            constexpr int before = Done / 16;
            float2* points = exchange.points[group()];
            const int first = lane() / before * Done + lane() % before;
            __syncthreads();
#pragma unroll
            for (int i = 0; i < pointsPerThread; ++i)
                points[first + first / 16 + i * before + i * before / 16] = {values[i].re, values[i].im};
            __syncthreads();
            constexpr int butterflies = pointsPerThread / radix<Done>;
#pragma unroll
            for (int i = 0; i < pointsPerThread; ++i) {
                const float2 point = points[lane() + lane() / 16 + i * threads + i * threads / 16];
                values[i] = i < butterflies ? CFloat32{point.x, point.y} : times({point.x, point.y}, twiddles[i]);
            }
#pragma unroll
            for (int i = 0; i < butterflies; ++i) transformInRegisters<radix<Done>, butterflies>(values + i);
        }
    }

    CFloat32 second_[pointsPerThread];
    CFloat32 third_[pointsPerThread];
};

/// Calls `use` with the size as a constant, and returns true, if it is one that `BlockFft` takes.
template <int Points = smallestBlockFft, class Use>
bool withBlockFftSize(int size, const Use& use) {
    if (size == Points) {
        use(std::integral_constant<int, Points>());
        return true;
    }
    if constexpr (Points < largestBlockFft) {
        return withBlockFftSize<2 * Points>(size, use);
    } else {
        return false;
    }
}

}  // namespace burstlens
