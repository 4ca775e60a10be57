// The binomial blur of 8-bit RGBA, as 2·radius rounds of adding neighbours on packed integers.
#include "gpu/blur/formulas.h"
#include "gpu/runtime/launch.cuh"

namespace burstlens {
namespace {

/// A block walks down 256 columns, 16 lines at a time. Each thread blurs a run of 16 pixels along a line, and then
/// takes its own column 16 lines further.
constexpr int run = 16;
constexpr int threads = run * run;
constexpr int mostRunsDown = 16;

/// Takes a line's or a column's pixels in turn. Green and the weight share a word throughout, and red and blue until
/// they outgrow 16 bits.
template <int Radius>
class Cascade {
public:
    /// Returns the blurred pixel that came `Radius` before this one.
    __device__ __forceinline__ unsigned next(unsigned pixel) {
        const unsigned solid = pixel >= 1U << 24 ? ~0U : 0;
        const unsigned greenAndWeight = add(__byte_perm(pixel, oneWeight, 0x7651) & solid, 0, 0, rounds);
        const unsigned redAndBlue = add(pixel & 0x00FF00FFU & solid, 1, 0, sharedRounds);
        const unsigned red = add(redAndBlue & 0xFFFFU, 1, sharedRounds, rounds);
        const unsigned blue = add(redAndBlue >> 16, 2, sharedRounds, rounds);
        const unsigned own = latest_[Radius - 1];
#pragma unroll
        for (int i = Radius - 1; i > 0; --i) latest_[i] = latest_[i - 1];
        latest_[0] = pixel;

        // The full weight of 4096 wraps to 0. So 0 counts as that, and with nothing solid the sums are 0 anyway.
        const float weight = __uint_as_float(__funnelshift_r(greenAndWeight - oneWeight, 0x4B000U, 20)) - 8388607.0F;
        float share;
        asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(share) : "f"(weight));
        // A sum's bits, read as a float, are a denormal, so a product rounds to a whole number. The extra 2^-22
        // outweighs the reciprocal's error, lifts exact halves, and moves no other quotient across one.
        share *= 1 + 0x1p-22F;
        const auto average = [share](unsigned sum) { return __float_as_uint(__uint_as_float(sum) * share); };
        return __byte_perm(average(greenAndWeight % oneWeight) * 256 + average(red),
                           __byte_perm(average(blue), own, 0x0070), 0x5410);
    }

private:
    static constexpr int rounds = 2 * Radius;
    static constexpr int sharedRounds = rounds < 8 ? rounds : 8;
    static constexpr unsigned oneWeight = 1U << 20;

    __device__ __forceinline__ unsigned add(unsigned value, int chain, int first, int end) {
#pragma unroll
        for (int round = first; round < end; ++round) {
            const unsigned sum = value + before_[chain][round];
            before_[chain][round] = value;
            value = sum;
        }
        return value;
    }

    unsigned before_[3][rounds] = {};
    unsigned latest_[Radius] = {};
};

/// A thread's share of 16 lines: its column, and one pixel of the halo's further columns.
template <int Radius>
struct Fetched {
    unsigned column[run];
    unsigned further;

    __device__ __forceinline__ void load(const BlurInput<Rgba8>& in, int top, int left) {
        const int sample = left + threadIdx.x;
        const int furtherLine = top + threadIdx.x / run;
        const int furtherSample = left + threads + min(threadIdx.x % run, 2 * Radius - 1);
        const auto wordAt = [&](int line, int at) {
            return reinterpret_cast<const unsigned*>(in.view.pointer(line, at));
        };
        if (in.view.region.contains(Region{top, left, run, threads + 2 * Radius})) {
            const unsigned* first = wordAt(top, sample);
#pragma unroll
            for (int i = 0; i < run; ++i) column[i] = __ldg(linesOn(first, i, in.view.pitch));
            further = __ldg(wordAt(furtherLine, furtherSample));
            return;
        }
        const int own = in.wrapped(sample);
        const int other = in.wrapped(furtherSample);
#pragma unroll
        for (int i = 0; i < run; ++i)
            column[i] = in.view.region.contains(top + i, own) ? __ldg(wordAt(top + i, own)) : 0;
        further = in.view.region.contains(furtherLine, other) ? __ldg(wordAt(furtherLine, other)) : 0;
    }
};

template <int Radius>
__global__ void __launch_bounds__(threads, 2)
    rgba8Kernel(BlockGrid grid, const __grid_constant__ BlurInput<Rgba8> in, int blockLines, View<Rgba8> out) {
    // An odd pitch puts a warp's lines in different banks.
    __shared__ unsigned pixels[run][threads + run + 1];
    __shared__ unsigned along[run][threads + 1];
    const int first = out.region.line + grid.row() * blockLines;
    const int left = out.region.sample + grid.column() * threads;
    const int end = min(first + blockLines, out.region.endLine());
    const int thread = threadIdx.x;
    Fetched<Radius> fetched;
    fetched.load(in, first - Radius, left - Radius);
    Cascade<Radius> down;
    // `top` is the first line that comes out, which is `Radius` above the first that goes in.
    for (int top = first - 2 * Radius; top < end; top += run) {
#pragma unroll
        for (int i = 0; i < run; ++i) pixels[i][thread] = fetched.column[i];
        pixels[thread / run][threads + thread % run] = fetched.further;
        __syncthreads();
        if (top + run < end) fetched.load(in, top + run + Radius, left - Radius);
        Cascade<Radius> across;
#pragma unroll
        for (int i = 0; i < run + 2 * Radius; ++i) {
            const unsigned blurred = across.next(pixels[thread % run][thread / run * run + i]);
            if (i >= 2 * Radius) along[thread % run][thread / run * run + i - 2 * Radius] = blurred;
        }
        __syncthreads();
        unsigned* to = reinterpret_cast<unsigned*>(out.pointer(top, left + thread));
        const unsigned wanted =
            left + thread < out.region.endSample() ? (~0U << max(0, first - top)) & ~(~0U << min(run, end - top)) : 0;
#pragma unroll
        for (int i = 0; i < run; ++i) {
            const unsigned blurred = down.next(along[i][thread]);
            asm volatile(
                "{.reg .pred p; setp.ne.u32 p, %2, 0; @p st.global.cs.u32 [%0], %1;}" ::"l"(linesOn(to, i, out.pitch)),
                "r"(blurred), "r"(wanted & 1U << i));
        }
    }
}

template <int Radius>
void launchRgba8(int radius, BlurInput<Rgba8> in, View<Rgba8> out, Stream& stream) {
    if constexpr (Radius < largestBlurRadius) {
        if (radius > Radius) return launchRgba8<Radius + 1>(radius, in, out, stream);
    }
    constexpr int wantedBlocks = 1024;
    const int across = divideUp(out.region.samples, threads);
    const int runs = std::clamp(out.region.lines / run / divideUp(wantedBlocks, across), 3, mostRunsDown);
    const int lines = runs * run - 2 * Radius;
    launch("the blur", rgba8Kernel<Radius>, {divideUp(out.region.lines, lines), across}, threads, stream, in, lines,
           out);
}

}  // namespace

void binomialBlurCuda(BlurInput<Rgba8> in, int radius, View<Rgba8> out, Stream& stream) {
    launchRgba8<1>(radius, in, out, stream);
}

}  // namespace burstlens
