// The Gaussian blur of 8-bit pixels on the matrix units. A pass is the product of the pixels with a band matrix of the
// weights. Each weight is split into three bytes, so the sums are exact, and the same as on the CPU.
#include <cstring>

#include "gpu/blur/formulas.h"
#include "gpu/runtime/buffer.h"
#include "gpu/runtime/launch.cuh"

namespace burstlens {
namespace {

/// One instruction takes 16 inputs of each of 8 tracks to 8 outputs. A track is a line in the first pass, and a column
/// in the second. Four threads share a track: each has four of its inputs, and two of its outputs.
constexpr int warpThreads = 32;
constexpr int tracks = 8;
constexpr int threadsPerTrack = warpThreads / tracks;
constexpr int stepInputs = 16;
constexpr int groupOutputs = 8;
/// A warp makes this many groups of outputs from the inputs that it has unpacked.
constexpr int groups = 4;
constexpr int runOutputs = groups * groupOutputs;
constexpr int weightBytes = 3;
constexpr int warpsPerBlock = 4;

/// A thread's part of one block of the band matrix: four weights, with a word for each of their bytes.
struct alignas(16) WeightWords {
    std::uint32_t ofByte[weightBytes];
};

constexpr int stepsFor(int halo) { return divideUp(runOutputs + 2 * halo, stepInputs); }

/// Which of a step's inputs is in a byte of a thread's word. The threads of a track read neighbouring pixels at once.
constexpr int inputOf(int thread, int byte) { return thread % threadsPerTrack + byte * threadsPerTrack; }

/// The block of the band matrix that leads from a step's inputs to a group's outputs.
constexpr int blockOf(int step, int group) { return step * (stepInputs / groupOutputs) + (groups - 1 - group); }

std::vector<WeightWords> bandMatrix(const BlurOptions& options) {
    const std::vector<float> weights = blurWeights(options);
    std::vector<WeightWords> words(blockOf(stepsFor(options.halo()), 0) * warpThreads);
    for (int index = 0; index < std::ssize(words); ++index) {
        const int thread = index % warpThreads;
        const int firstTap = (index / warpThreads - blockOf(0, 0)) * groupOutputs - thread / threadsPerTrack;
        for (int byte = 0; byte < 4; ++byte) {
            const int tap = firstTap + inputOf(thread, byte);
            if (tap < 0 || tap >= std::ssize(weights)) continue;
            const auto whole = static_cast<std::uint32_t>(weights[tap] * (1 << gaussianWeightBits));
            for (int part = 0; part < weightBytes; ++part)
                words[index].ofByte[part] |= (whole >> (8 * part) & 255) << (8 * byte);
        }
    }
    return words;
}

/// For two planes under the same weights. Cards from Ampere on take both in one instruction, which is twice as quick.
__device__ __forceinline__ void multiplyAdd(std::uint32_t first, std::uint32_t second, std::uint32_t weights,
                                            std::uint32_t (&firstSums)[2], std::uint32_t (&secondSums)[2]) {
#if __CUDA_ARCH__ >= 800
    asm("mma.sync.aligned.m16n8k16.row.col.s32.u8.u8.s32 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
#else
    asm("mma.sync.aligned.m8n8k16.row.col.s32.u8.u8.s32 {%0, %1}, {%4}, {%6}, {%0, %1};"
        "mma.sync.aligned.m8n8k16.row.col.s32.u8.u8.s32 {%2, %3}, {%5}, {%6}, {%2, %3};"
#endif
        : "+r"(firstSums[0]), "+r"(firstSums[1]), "+r"(secondSums[0]), "+r"(secondSums[1])
        : "r"(first), "r"(second), "r"(weights));
}

/// A word for each plane, with a byte for each of the four pixels.
template <class P, int Planes>
__device__ __forceinline__ void packTerms(const BlurPixel<P> (&pixels)[4], std::uint32_t (&words)[Planes]) {
#pragma unroll
    for (int byte = 0; byte < 4; ++byte) {
        std::uint32_t terms[Planes];
        termsOf(pixels[byte], terms);
        for (int plane = 0; plane < Planes; ++plane) words[plane] |= terms[plane] << (8 * byte);
    }
}

/// The same as a transpose of whole words, in a third of the instructions.
__device__ __forceinline__ void packTerms(const BlurPixel<Rgba8> (&pixels)[4], std::uint32_t (&words)[4]) {
    std::uint32_t whole[4];
#pragma unroll
    for (int i = 0; i < 4; ++i) std::memcpy(&whole[i], &pixels[i].pixel, sizeof(Rgba8));
    const std::uint32_t redGreen[2] = {__byte_perm(whole[0], whole[1], 0x5140),
                                       __byte_perm(whole[2], whole[3], 0x5140)};
    const std::uint32_t blueAlpha[2] = {__byte_perm(whole[0], whole[1], 0x7362),
                                        __byte_perm(whole[2], whole[3], 0x7362)};
    const std::uint32_t solid = __vcmpne4(__byte_perm(blueAlpha[0], blueAlpha[1], 0x7632), 0);
    words[0] = solid & __byte_perm(redGreen[0], redGreen[1], 0x5410);
    words[1] = solid & __byte_perm(redGreen[0], redGreen[1], 0x7632);
    words[2] = solid & __byte_perm(blueAlpha[0], blueAlpha[1], 0x5410);
    words[3] = solid & 0x01010101;
}

/// In one load. The compiler would take a pixel of four bytes apart, only to join it again.
template <class P>
__device__ __forceinline__ P loadPixel(const P* from) {
    if constexpr (sizeof(P) != sizeof(std::uint32_t)) {
        return *from;
    } else {
        const std::uint32_t word = __ldg(reinterpret_cast<const std::uint32_t*>(from));
        P pixel;
        std::memcpy(&pixel, &word, sizeof(word));
        return pixel;
    }
}

/// From the input into `between`, or with `Down` from there into the output.
template <class P, bool Down>
struct Pass {
    using Format = PixelFormat<P>;
    static constexpr int planes = Format::colours + 1;
    using Sums = std::uint32_t[groups][planes][weightBytes][2];

    BlurInput<P> in;
    View<P> between;
    View<P> out;
    const WeightWords* weights;
    int halo;

    __host__ __device__ View<P> target() const { return Down ? out : between; }

    /// Solidity is the input's in both passes. The first one keeps alpha, which then need not be read twice.
    __device__ __forceinline__ BlurPixel<P> inside(int line, int sample) const {
        const P pixel = loadPixel<P>(Down ? between.pointer(line, sample) : in.view.pointer(line, sample));
        return {pixel, Format::isSolid(Down && !Format::hasAlpha ? in.view.at(line, sample) : pixel, in.marker)};
    }

    __device__ __forceinline__ BlurPixel<P> at(int line, int sample) const {
        if (!Down) return in.at(line, sample);
        return between.region.contains(line, sample) ? inside(line, sample) : BlurPixel<P>{};
    }

    template <class PixelAt>
    __device__ __forceinline__ void sumTaps(PixelAt pixelAt, Sums& sums) const {
#pragma unroll 2
        for (int step = 0; step < stepsFor(halo); ++step) {
            BlurPixel<P> pixels[4];
#pragma unroll
            for (int byte = 0; byte < 4; ++byte) pixels[byte] = pixelAt(step * stepInputs + inputOf(threadIdx.x, byte));
            std::uint32_t words[planes] = {};
            packTerms(pixels, words);
#pragma unroll
            for (int group = 0; group < groups; ++group) {
                const WeightWords own = weights[blockOf(step, group) * warpThreads + threadIdx.x];
                for (int plane = 0; plane < planes; plane += 2) {
                    for (int part = 0; part < weightBytes; ++part)
                        multiplyAdd(words[plane], words[plane + 1], own.ofByte[part], sums[group][plane][part],
                                    sums[group][plane + 1][part]);
                }
            }
        }
    }

    __device__ __forceinline__ void store(const Sums& sums, int group, int half, int line, int sample) const {
        if (!target().region.contains(line, sample)) return;
        std::uint64_t whole[planes] = {};
        for (int plane = 0; plane < planes; ++plane) {
            for (int part = 0; part < weightBytes; ++part)
                whole[plane] += std::uint64_t{sums[group][plane][part][half]} << (8 * part);
        }
        const BlurPixel<P> own = inside(line, sample);
        target().at(line, sample) = blurred(own.pixel, own.solid, whole);
    }
};

/// The outputs of one warp. The warps of a block lie side by side along the lines.
template <bool Down>
constexpr Size warpOutputs() {
    return Down ? Size{runOutputs, tracks} : Size{tracks, runOutputs};
}

template <class P, bool Down>
__global__ void __launch_bounds__(warpThreads* warpsPerBlock)
    passKernel(BlockGrid grid, const __grid_constant__ Pass<P, Down> pass) {
    const Region all = pass.target().region;
    const Region own = Region{grid.row(), grid.column() * warpsPerBlock + static_cast<int>(threadIdx.y), 1, 1}
                           .inPixels(warpOutputs<Down>())
                           .moved(all.line, all.sample);
    const int track = threadIdx.x / threadsPerTrack;
    const auto lineAt = [&](int along) { return own.line + (Down ? along : track); };
    const auto sampleAt = [&](int along) { return own.sample + (Down ? track : along); };

    const int inputs = stepsFor(pass.halo) * stepInputs;
    const Region reach = Down ? Region{own.line - pass.halo, own.sample, inputs, tracks}
                              : Region{own.line, own.sample - pass.halo, tracks, inputs};
    typename Pass<P, Down>::Sums sums = {};
    if ((Down ? pass.between.region : pass.in.view.region).contains(reach)) {
        pass.sumTaps([&](int i) { return pass.inside(lineAt(i - pass.halo), sampleAt(i - pass.halo)); }, sums);
    } else {
        pass.sumTaps([&](int i) { return pass.at(lineAt(i - pass.halo), sampleAt(i - pass.halo)); }, sums);
    }
#pragma unroll
    for (int group = 0; group < groups; ++group) {
#pragma unroll
        for (int half = 0; half < 2; ++half) {
            const int along = group * groupOutputs + 2 * (threadIdx.x % threadsPerTrack) + half;
            pass.store(sums, group, half, lineAt(along), sampleAt(along));
        }
    }
}

template <class P, bool Down>
void launchPass(const Pass<P, Down>& pass, Stream& stream) {
    const Region warps = Region::of(pass.target().region.size()).inBlocks(warpOutputs<Down>());
    launch("the Gaussian blur", passKernel<P, Down>, {warps.lines, divideUp(warps.samples, warpsPerBlock)},
           dim3(warpThreads, warpsPerBlock), stream, pass);
}

}  // namespace

template <class P>
void gaussianBlurOfBytesCuda(BlurInput<P> in, const BlurOptions& options, View<P> out, Stream& stream) {
    const int halo = options.halo();
    const Region region = out.region.grown({halo, 0}).intersected(in.view.region);
    const Buffer weights = upload(bandMatrix(options), stream);
    const Buffer scratch(region.pixels() * sizeof(P), stream);
    const View<P> between{scratch.data<P>(), region, region.samples};
    launchPass(Pass<P, false>{in, between, out, weights.data<WeightWords>(), halo}, stream);
    launchPass(Pass<P, true>{in, between, out, weights.data<WeightWords>(), halo}, stream);
}

template void gaussianBlurOfBytesCuda(BlurInput<Grey8>, const BlurOptions&, View<Grey8>, Stream&);
template void gaussianBlurOfBytesCuda(BlurInput<Rgb8>, const BlurOptions&, View<Rgb8>, Stream&);
template void gaussianBlurOfBytesCuda(BlurInput<Rgba8>, const BlurOptions&, View<Rgba8>, Stream&);

}  // namespace burstlens
