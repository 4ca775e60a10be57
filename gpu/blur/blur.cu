

#include "gpu/blur/formulas.h"
#include "gpu/runtime/buffer.h"
#include "gpu/runtime/launch.cuh"

namespace burstlens {
namespace {

/// A block blurs 64 lines along their length, and keeps the middle 52 of them after blurring down. Each of its 256
/// threads then has one run in each pass: 16 pixels of a line, and 13 of a column.
constexpr int tileSide = 64;
constexpr int tileLines = tileSide - 2 * largestBlurRadius;
constexpr int runsPerSide = 4;

/// Pixels in shared memory. An odd pitch puts a warp's lines in different banks. Alpha carries its own solidity.
template <class P, int Samples>
struct SharedPixels {
    static constexpr bool hasAlpha = PixelFormat<P>::hasAlpha;
    P pixels[tileSide][Samples + 1];
    bool solid[hasAlpha ? 1 : tileSide][Samples + 4];

    __device__ __forceinline__ BlurPixel<P> get(int row, int column) const {
        const P pixel = pixels[row][column];
        if constexpr (hasAlpha) {
            return {pixel, PixelFormat<P>::isSolid(pixel, 0)};
        } else {
            return {pixel, solid[row][column]};
        }
    }
    __device__ __forceinline__ void put(int row, int column, BlurPixel<P> value) {
        pixels[row][column] = value.pixel;
        if constexpr (!hasAlpha) solid[row][column] = value.solid;
    }
};

/// Worked out by the compiler's front end. Left to the optimiser, once for each use, it takes minutes.
template <int Radius, class Sum>
struct BinomialWeights {
    Sum tap[2 * Radius + 1] = {};

    constexpr BinomialWeights() {
        const float scale = std::is_integral_v<Sum> ? 1 << (2 * Radius) : 1;
        for (int k = 0; k <= 2 * Radius; ++k) tap[k] = static_cast<Sum>(scale * binomialWeight(Radius, k));
    }
};

/// Blurs `Run` neighbouring pixels, unpacking each input once. The weights become constants in the code.
template <int Radius, int Run, class P, class Get>
__device__ __forceinline__ void blurRun(Get get, BlurPixel<P> (&results)[Run]) {
    using Sum = CudaBlurSum<P, true>;
    constexpr int planes = PixelFormat<P>::colours + 1;
    constexpr BinomialWeights<Radius, Sum> weights;
    Sum terms[Run + 2 * Radius][planes];
#pragma unroll
    for (int i = 0; i < Run + 2 * Radius; ++i) {
        const BlurPixel<P> in = get(i);
        termsOf(in, terms[i]);
        if (i >= Radius && i < Radius + Run) results[i - Radius] = in;
        if (i < 2 * Radius) continue;
        const int first = i - 2 * Radius;
        Sum sums[planes] = {};
#pragma unroll
        for (int tap = 0; tap <= 2 * Radius; ++tap) {
#pragma unroll
            for (int plane = 0; plane < planes; ++plane) sums[plane] += weights.tap[tap] * terms[first + tap][plane];
        }
        results[first].pixel = blurred(results[first].pixel, results[first].solid, sums);
    }
}

template <int Radius, class P>
__global__ void __launch_bounds__(tileSide* runsPerSide) binomialKernel(BlockGrid grid, BlurInput<P> in, View<P> out) {
    constexpr int width = tileSide + 2 * Radius;
    constexpr int across = tileSide / runsPerSide;
    constexpr int down = tileLines / runsPerSide;
    __shared__ SharedPixels<P, width> tile;
    const int top = out.region.line + grid.row() * tileLines;
    const int left = out.region.sample + grid.column() * tileSide;
    const Region needed{top - Radius, left - Radius, tileSide, width};
    const auto load = [&](auto pixelAt) {
#pragma unroll 4
        for (int i = threadIdx.y * tileSide + threadIdx.x; i < tileSide * width; i += tileSide * runsPerSide) {
            tile.put(i / width, i % width, pixelAt(needed.line + i / width, needed.sample + i % width));
        }
    };
    if (in.view.region.contains(needed)) {
        load([&](int line, int sample) { return in.inside(line, sample); });
    } else {
        load([&](int line, int sample) { return in.at(line, sample); });
    }
    __syncthreads();

    BlurPixel<P> line[across];
    blurRun<Radius>([&](int i) { return tile.get(threadIdx.x, threadIdx.y * across + i); }, line);
    __syncthreads();
#pragma unroll
    for (int i = 0; i < across; ++i) tile.put(threadIdx.x, threadIdx.y * across + i, line[i]);
    __syncthreads();

    BlurPixel<P> column[down];
    blurRun<Radius>([&](int i) { return tile.get(threadIdx.y * down + i, threadIdx.x); }, column);
    const int first = top + threadIdx.y * down;
    if (left + static_cast<int>(threadIdx.x) >= out.region.endSample()) return;
    P* to = out.pointer(first, left + threadIdx.x);
#pragma unroll
    for (int i = 0; i < down; ++i) {
        if (first + i < out.region.endLine()) to[i * out.pitch] = column[i].pixel;
    }
}

template <int Radius, class P>
void launchBinomial(int radius, BlurInput<P> in, View<P> out, Stream& stream) {
    if constexpr (Radius < largestBlurRadius) {
        if (radius > Radius) return launchBinomial<Radius + 1>(radius, in, out, stream);
    }
    launch("the blur", binomialKernel<Radius, P>,
           {divideUp(out.region.lines, tileLines), divideUp(out.region.samples, tileSide)}, dim3(tileSide, runsPerSide),
           stream, in, out);
}

/// A thread blurs this many neighbours along a Gaussian's pass, so that it unpacks each input once for all of them.
constexpr int gaussianRun = 8;

/// One pass of any width, from the input into `between` or from there into the output.
template <class P, class Sum, bool Down>
struct GaussianPass {
    /// A product of two of these is one instruction, also with a sum of 64 bits.
    using Factor = std::conditional_t<std::is_integral_v<Sum>, std::uint32_t, float>;
    static constexpr int planes = PixelFormat<P>::colours + 1;

    BlurInput<P> in;
    View<BlurPixel<P>> between;
    View<P> out;
    const Factor* weights;  ///< Followed by zeros, up to two runs beyond the last tap.
    int halo;

    __host__ __device__ Region region() const { return Down ? out.region : between.region; }
    Region threads() const {
        return Region::of(region().size()).inBlocks(Down ? Size{gaussianRun, 1} : Size{1, gaussianRun});
    }

    __device__ BlurPixel<P> at(int line, int sample, int offset) const {
        if (!Down) return in.at(line, sample + offset);
        return between.region.contains(line + offset, sample) ? between.at(line + offset, sample) : BlurPixel<P>{};
    }

    template <class PixelAt>
    __device__ __forceinline__ void sumTaps(PixelAt pixelAt, int taps, Sum (&sums)[gaussianRun][planes]) const {
        Factor recentWeights[gaussianRun] = {};  // Those of the last taps, in a ring.
        for (int firstTap = 0; firstTap < taps; firstTap += gaussianRun) {
#pragma unroll
            for (int tap = 0; tap < gaussianRun; ++tap) {
                Factor terms[planes];
                termsOf(pixelAt(firstTap + tap), terms);
                recentWeights[tap] = weights[firstTap + tap];
#pragma unroll
                for (int i = 0; i < gaussianRun; ++i) {
                    const Factor weight = recentWeights[(tap - i + gaussianRun) % gaussianRun];
                    for (int plane = 0; plane < planes; ++plane) sums[i][plane] += Sum{weight} * terms[plane];
                }
            }
        }
    }

    __device__ void operator()(int row, int column) const {
        const int line = region().line + row * (Down ? gaussianRun : 1);
        const int sample = region().sample + column * (Down ? 1 : gaussianRun);
        const int taps = roundUp(2 * halo + gaussianRun, +gaussianRun);
        const Region reach = Down ? Region{line - halo, sample, taps, 1} : Region{line, sample - halo, 1, taps};
        Sum sums[gaussianRun][planes] = {};
        if (!(Down ? between.region : in.view.region).contains(reach)) {
            sumTaps([&](int tap) { return at(line, sample, tap - halo); }, taps, sums);
        } else if constexpr (Down) {
            const BlurPixel<P>* first = between.pointer(reach.line, sample);
            sumTaps([&](int tap) { return first[tap * between.pitch]; }, taps, sums);
        } else {
            const P* first = in.view.pointer(line, reach.sample);
            sumTaps(
                [&](int tap) {
                    return BlurPixel<P>{first[tap], PixelFormat<P>::isSolid(first[tap], in.marker)};
                },
                taps, sums);
        }
#pragma unroll
        for (int i = 0; i < gaussianRun; ++i) {
            const int ownLine = line + (Down ? i : 0);
            const int ownSample = sample + (Down ? 0 : i);
            if (!region().contains(ownLine, ownSample)) break;
            const BlurPixel<P> own = at(line, sample, i);
            const P result = blurred(own.pixel, own.solid, sums[i]);
            if (Down) out.at(ownLine, ownSample) = result;
            if (!Down) between.at(ownLine, ownSample) = {result, own.solid};
        }
    }
};

template <class Factor>
std::vector<Factor> paddedWeights(const BlurOptions& options) {
    std::vector<Factor> factors;
    for (const float weight : blurWeights(options))
        factors.push_back(
            static_cast<Factor>(std::is_integral_v<Factor> ? std::ldexp(weight, gaussianWeightBits) : weight));
    factors.resize(factors.size() + 2 * gaussianRun);
    return factors;
}

template <class Sum, class P>
void gaussianBlur(BlurInput<P> in, const BlurOptions& options, View<P> out, Stream& stream) {
    using Factor = typename GaussianPass<P, Sum, false>::Factor;
    const int halo = options.halo();
    const Region region = out.region.grown({halo, 0}).intersected(in.view.region);
    const Buffer weights = upload(paddedWeights<Factor>(options), stream);
    const Buffer scratch(region.pixels() * sizeof(BlurPixel<P>), stream);
    const View<BlurPixel<P>> between{scratch.data<BlurPixel<P>>(), region, region.samples};
    const GaussianPass<P, Sum, false> along{in, between, out, weights.data<Factor>(), halo};
    const GaussianPass<P, Sum, true> down{in, between, out, weights.data<Factor>(), halo};
    forEachPixelCuda(along.threads(), along, stream);
    forEachPixelCuda(down.threads(), down, stream);
}

}  // namespace

template <class P>
void blurCuda(BlurInput<P> in, const BlurOptions& options, View<P> out, Stream& stream) {
    if constexpr (!std::is_same_v<P, Rgba8>) {
        if (!options.sigma) return launchBinomial<1>(options.radius, in, out, stream);
    }
    if constexpr (PixelFormat<P>::bits == 8) {
        gaussianBlurOfBytesCuda(in, options, out, stream);
    } else {
        gaussianBlur<CudaBlurSum<P, false>>(in, options, out, stream);
    }
}

#define INSTANTIATE(P) template void blurCuda(BlurInput<P>, const BlurOptions&, View<P>, Stream&);
BURSTLENS_BLUR_TYPES(INSTANTIATE)

}  // namespace burstlens
