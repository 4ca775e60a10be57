#include <numeric>

#include "gpu/blur/formulas.h"
#include "gpu/runtime/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/blur/blur_cpu.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace burstlens::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Planes are this many samples apart, or a multiple, which four of the widest vectors divide.
constexpr int planeStep = 64;

/// out[i] = Σ weights[k]·lines[k][i], in four chains that hide the latency of a multiplication.
template <class Sum>
HWY_NOINLINE void weightedSum(const std::vector<const Sum*>& lines, const std::vector<float>& weights, int count,
                              Sum* out) {
    const hn::CappedTag<Sum, planeStep / 4> d;
    const auto n = static_cast<std::ptrdiff_t>(hn::Lanes(d));
    for (std::ptrdiff_t i = 0; i < count; i += 4 * n) {
        auto a = hn::Zero(d);
        auto b = a;
        auto c = a;
        auto e = a;
        for (std::size_t k = 0; k < lines.size(); ++k) {
            const auto weight = hn::Set(d, static_cast<Sum>(weights[k]));
            const Sum* from = lines[k] + i;
            a = hn::MulAdd(weight, hn::LoadU(d, from), a);
            b = hn::MulAdd(weight, hn::LoadU(d, from + n), b);
            c = hn::MulAdd(weight, hn::LoadU(d, from + 2 * n), c);
            e = hn::MulAdd(weight, hn::LoadU(d, from + 3 * n), e);
        }
        hn::StoreU(a, d, out + i);
        hn::StoreU(b, d, out + i + n);
        hn::StoreU(c, d, out + i + 2 * n);
        hn::StoreU(e, d, out + i + 3 * n);
    }
}

/// Walks down a block. A line is a plane for each colour and one for solidity, and the first pass's lines wait in a
/// ring for the second.
template <class P, class Sum>
class BlockBlur {
public:
    using Format = PixelFormat<P>;
    static constexpr int planes = Format::colours + 1;

    BlockBlur(BlurInput<P> in, const std::vector<float>& weights, Region block)
        : in_(in),
          weights_(weights),
          block_(block),
          taps_(static_cast<int>(weights.size())),
          halo_(taps_ / 2),
          stride_(roundUp(block.samples, planeStep)),
          termStride_(roundUp(stride_ + 2 * halo_, std::ptrdiff_t{planeStep})) {
        thread_local std::vector<Sum> scratch;
        scratch.assign(planes * (termStride_ + (1 + taps_) * stride_), 0);
        scratch_ = scratch.data();
    }

    void run(View<P> out) {
        thread_local std::vector<const Sum*> lines;
        lines.resize(taps_);
        for (int row = 0; row < block_.lines + 2 * halo_; ++row) {
            unpack(block_.line - halo_ + row);
            for (int plane = 0; plane < planes; ++plane) {
                std::iota(lines.begin(), lines.end(), terms() + plane * termStride_);
                weightedSum(lines, weights_, stride_, sums() + plane * stride_);
            }
            keep(ring(row));
            if (row < 2 * halo_) continue;
            for (int tap = 0; tap < taps_; ++tap) lines[tap] = ring(row - 2 * halo_ + tap);
            weightedSum(lines, weights_, planes * stride_, sums());
            pack(block_.line + row - 2 * halo_, out);
        }
    }

private:
    Sum* terms() const { return scratch_; }
    Sum* sums() const { return scratch_ + planes * termStride_; }
    Sum* ring(int row) const { return sums() + (1 + row % taps_) * planes * stride_; }

    void unpack(int line) const {
        Sum* HWY_RESTRICT to = terms();
        const std::ptrdiff_t stride = termStride_;
        const auto put = [&](int i, BlurPixel<P> pixel) {
            Sum values[planes];
            termsOf(pixel, values);
            for (int plane = 0; plane < planes; ++plane) to[plane * stride + i] = values[plane];
        };
        const Region wanted = block_.withLines(line, line + 1).grown({0, halo_});
        const Region inside = wanted.intersected(in_.view.region);
        const int begin = inside.empty() ? 0 : inside.sample - wanted.sample;
        const int end = inside.empty() ? 0 : begin + inside.samples;
        const P* HWY_RESTRICT from = inside.empty() ? nullptr : in_.view.pointer(line, inside.sample);
        const float marker = in_.marker;
        for (int i = 0; i < begin; ++i) put(i, in_.at(line, wanted.sample + i));
        for (int i = begin; i < end; ++i) put(i, {from[i - begin], Format::isSolid(from[i - begin], marker)});
        for (int i = end; i < wanted.samples; ++i) put(i, in_.at(line, wanted.sample + i));
    }

    /// Rounds the first pass, and makes its terms for the second.
    void keep(Sum* HWY_RESTRICT to) const {
        const std::ptrdiff_t stride = stride_;
        const Sum* HWY_RESTRICT from = sums();
        const Sum* HWY_RESTRICT solid = terms() + Format::colours * termStride_ + halo_;
        const int count = block_.samples;
        for (int colour = 0; colour < Format::colours; ++colour) {
            for (int i = 0; i < count; ++i) {
                to[colour * stride + i] = solid[i] * static_cast<Sum>(averageOf<P>(from[colour * stride + i],
                                                                                   from[Format::colours * stride + i]));
            }
        }
        std::copy_n(solid, count, to + Format::colours * stride);
    }

    void pack(int line, View<P> out) const {
        const std::ptrdiff_t stride = stride_;
        const Sum* HWY_RESTRICT from = sums();
        const P* HWY_RESTRICT own = in_.view.pointer(line, block_.sample);
        P* HWY_RESTRICT to = out.pointer(line, block_.sample);
        const int count = block_.samples;
        const float marker = in_.marker;
        for (int i = 0; i < count; ++i) {
            Sum values[planes];
            for (int plane = 0; plane < planes; ++plane) values[plane] = from[plane * stride + i];
            to[i] = blurred(own[i], Format::isSolid(own[i], marker), values);
        }
    }

    BlurInput<P> in_;
    const std::vector<float>& weights_;
    Region block_;
    int taps_;
    int halo_;
    std::ptrdiff_t stride_;
    std::ptrdiff_t termStride_;  ///< Of the input's planes, which have the halo too.
    Sum* scratch_ = nullptr;
};

template <class P>
void blurBlock(BlurInput<P> in, const std::vector<float>& weights, bool binomial, Region block, View<P> out) {
    if (binomial) return BlockBlur<P, BlurSum<P, true>>(in, weights, block).run(out);
    BlockBlur<P, BlurSum<P, false>>(in, weights, block).run(out);
}

// Highway exports functions, and not templates.
#undef DEFINE_BLOCK
#define DEFINE_BLOCK(P)                                                                                               \
    void blurBlock##P(BlurInput<P> in, const std::vector<float>& weights, bool binomial, Region block, View<P> out) { \
        blurBlock(in, weights, binomial, block, out);                                                                 \
    }
BURSTLENS_BLUR_TYPES(DEFINE_BLOCK)

}  // namespace burstlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace burstlens {
namespace {

template <class P, class Block>
void blurInBlocks(BlurInput<P> in, const BlurOptions& options, View<P> out, Stream& stream, Block blurBlock) {
    const std::vector<float> weights = blurWeights(options);
    // A wide Gaussian needs tall blocks to outweigh its halo, and narrow ones so that its ring stays in the cache.
    constexpr int widestNarrowHalo = 12;
    const Size size{std::max(256, 8 * options.halo()), options.halo() <= widestNarrowHalo ? 512 : 64};
    // It can take seconds, so urgent work gets its turn after about this many taps on each thread.
    constexpr std::int64_t tapsInOneTurn = 50'000'000;
    const Region blocks = Region::of(out.region.size()).inBlocks(size);
    const auto blocksEach = std::max<std::int64_t>(1, tapsInOneTurn / (size.pixels() * std::ssize(weights)));
    for (std::int64_t first = 0; first < blocks.pixels(); first += blocksEach * threadLimit()) {
        if (first > 0) stream.giveWay();
        parallelFor(static_cast<int>(std::min(blocksEach * threadLimit(), blocks.pixels() - first)), [&](int offset) {
            stream.cancelToken().throwIfCancelled();
            const auto index = static_cast<int>(first + offset);
            const Region block = Region{index / blocks.samples, index % blocks.samples, 1, 1}.inPixels(size);
            blurBlock(in, weights, !options.sigma,
                      block.moved(out.region.line, out.region.sample).intersected(out.region), out);
        });
    }
}

}  // namespace

#define DEFINE_TWIN(P)                                                                       \
    HWY_EXPORT(blurBlock##P);                                                                \
    template <>                                                                              \
    void blurCpu(BlurInput<P> in, const BlurOptions& options, View<P> out, Stream& stream) { \
        blurInBlocks(in, options, out, stream, HWY_DYNAMIC_DISPATCH(blurBlock##P));          \
    }
BURSTLENS_BLUR_TYPES(DEFINE_TWIN)

}  // namespace burstlens
#endif
