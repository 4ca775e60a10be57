// The binomial blur of 8-bit RGBA, as rounds of 1, 2, 1 on packed integers. Green and the weight share a word
// throughout, and red and blue for the four rounds that 16 bits hold.
#include <cstring>

#include "gpu/blur/formulas.h"
#include "gpu/runtime/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/blur/blur_rgba8_cpu.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace burstlens::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Word = std::uint32_t;
using Words = hn::CappedTag<Word, 16>;
using Vector = hn::Vec<Words>;

constexpr int blockSamples = 512;
/// With room for the halo, and for whole vectors beyond it.
constexpr int lineWords = blockSamples + 48;
constexpr int sharedRounds = 4;
constexpr Word oneWeight = 1U << 20;

struct alignas(64) Scratch {
    Word pixels[lineWords];
    Word across[3][lineWords];
    /// For each vector of columns, the two lines that each round of each chain last saw.
    Word down[blockSamples * 2 * 3 * largestBlurRadius];
};

HWY_INLINE void split(Vector pixels, Vector& greenAndWeight, Vector& redAndBlue) {
    const Words d;
    const auto hole = hn::Eq(hn::ShiftRight<24>(pixels), hn::Zero(d));
    greenAndWeight =
        hn::IfThenZeroElse(hole, hn::Or(hn::And(hn::ShiftRight<8>(pixels), hn::Set(d, 255)), hn::Set(d, oneWeight)));
    redAndBlue = hn::IfThenZeroElse(hole, hn::And(pixels, hn::Set(d, 0x00FF00FF)));
}

/// With the alpha of `own`. It rounds as `averageOf` does.
HWY_INLINE Vector averaged(Vector greenAndWeight, Vector red, Vector blue, Vector own) {
    const Words d;
    const hn::RebindToSigned<Words> whole;
    const hn::Rebind<float, Words> real;
    // The full weight of 4096 wraps to 0. So 0 counts as that, and with nothing solid the sums are 0 anyway.
    const Vector weight = hn::Add(hn::ShiftRight<20>(hn::Sub(greenAndWeight, hn::Set(d, oneWeight))), hn::Set(d, 1));
    const auto share = hn::Div(hn::Set(real, 1 + 0x1p-22F), hn::ConvertTo(real, hn::BitCast(whole, weight)));
    const auto half = hn::Set(real, 0.5F + 0x1p-15F);
    const Vector green = hn::And(greenAndWeight, hn::Set(d, oneWeight - 1));
    Vector result = hn::ShiftRight<24>(own);
    for (const Vector sum : {blue, green, red}) {
        const auto mean = hn::ConvertTo(whole, hn::MulAdd(hn::ConvertTo(real, hn::BitCast(whole, sum)), share, half));
        result = hn::Or(hn::ShiftLeft<8>(result), hn::BitCast(d, mean));
    }
    return result;
}

/// Leaves the sums for the pixel `radius` further on at each place.
void sumAcross(Scratch& scratch, int radius, int count) {
    const Words d;
    const auto step = static_cast<int>(hn::Lanes(d));
    auto& [greenAndWeight, red, blue] = scratch.across;
    for (int i = 0; i < count + 2 * radius; i += step) {
        Vector first;
        Vector second;
        split(hn::Load(d, scratch.pixels + i), first, second);
        hn::Store(first, d, greenAndWeight + i);
        hn::Store(second, d, red + i);
    }
    for (int round = 0; round < radius; ++round) {
        for (int chain = 0; chain < (round < sharedRounds ? 2 : 3); ++chain) {
            Word* words = scratch.across[chain];
            for (int i = 0; i < count + 2 * radius; i += step) {
                const Vector middle = hn::LoadU(d, words + i + 1);
                hn::Store(
                    hn::Add(hn::Add(hn::Load(d, words + i), hn::LoadU(d, words + i + 2)), hn::Add(middle, middle)), d,
                    words + i);
            }
        }
        for (int i = 0; round + 1 == std::min(radius, sharedRounds) && i < count + 2 * radius; i += step) {
            const Vector both = hn::Load(d, red + i);
            hn::Store(hn::And(both, hn::Set(d, 0xFFFF)), d, red + i);
            hn::Store(hn::ShiftRight<16>(both), d, blue + i);
        }
    }
}

/// Takes a line further down. `state` moves past what these rounds use, and `older` says which half of it is.
HWY_INLINE Vector sumDown(Vector value, int rounds, int older, Word*& state) {
    const Words d;
    const auto step = static_cast<int>(hn::Lanes(d));
    for (int round = 0; round < rounds; ++round, state += 2 * step) {
        const Vector middle = hn::Load(d, state + (step - older));
        const Vector earlier = hn::Add(hn::Load(d, state + older), hn::Add(middle, middle));
        hn::Store(value, d, state + older);
        value = hn::Add(value, earlier);
    }
    return value;
}

template <int Radius>
void blurDown(BlurInput<Rgba8> in, Region block, View<Rgba8> out) {
    constexpr int shared = std::min(Radius, sharedRounds);
    const Words d;
    const auto step = static_cast<int>(hn::Lanes(d));
    thread_local Scratch own;
    Scratch& scratch = own = {};
    for (int line = block.line - Radius; line < block.endLine() + Radius; ++line) {
        const Region wanted = block.withLines(line, line + 1).grown({0, Radius});
        const Region inside = wanted.intersected(in.view.region);
        if (!inside.empty())
            std::memcpy(scratch.pixels + (inside.sample - wanted.sample), in.view.pointer(line, inside.sample),
                        inside.samples * sizeof(Word));
        for (int i = 0; inside != wanted && i < wanted.samples; ++i) {
            if (inside.contains(line, wanted.sample + i)) continue;
            const Rgba8 pixel = in.at(line, wanted.sample + i).pixel;
            std::memcpy(scratch.pixels + i, &pixel, sizeof(Word));
        }
        sumAcross(scratch, Radius, block.samples);
        const Rgba8* nextIn =
            in.view.pointer(std::clamp(line + 1, in.view.region.line, in.view.region.endLine() - 1), block.sample);
        const Rgba8* nextOut = out.pointer(std::max(line - Radius, block.line), block.sample);
        Word* state = scratch.down;
        const int older = (line & 1) * step;
        for (int i = 0; i < block.samples; i += step) {
            // Lines are too short for the processor to see the next ones coming.
            hwy::Prefetch(nextIn + i);
            hwy::Prefetch(nextOut + i);
            Vector greenAndWeight;
            Vector redAndBlue;
            split(averaged(hn::Load(d, scratch.across[0] + i), hn::Load(d, scratch.across[1] + i),
                           hn::Load(d, scratch.across[2] + i), hn::LoadU(d, scratch.pixels + i + Radius)),
                  greenAndWeight, redAndBlue);
            hn::Store(sumDown(greenAndWeight, Radius, older, state), d, scratch.across[0] + i);
            redAndBlue = sumDown(redAndBlue, shared, older, state);
            hn::Store(sumDown(hn::And(redAndBlue, hn::Set(d, 0xFFFF)), Radius - shared, older, state), d,
                      scratch.across[1] + i);
            hn::Store(sumDown(hn::ShiftRight<16>(redAndBlue), Radius - shared, older, state), d, scratch.across[2] + i);
        }
        if (line - Radius < block.line) continue;
        std::memcpy(scratch.pixels, in.view.pointer(line - Radius, block.sample), block.samples * sizeof(Word));
        for (int i = 0; i < block.samples; i += step) {
            hn::Store(averaged(hn::Load(d, scratch.across[0] + i), hn::Load(d, scratch.across[1] + i),
                               hn::Load(d, scratch.across[2] + i), hn::Load(d, scratch.pixels + i)),
                      d, scratch.pixels + i);
        }
        std::memcpy(out.pointer(line - Radius, block.sample), scratch.pixels, block.samples * sizeof(Word));
    }
}

void blurRgba8(BlurInput<Rgba8> in, int radius, View<Rgba8> out, Stream& stream) {
    constexpr std::array byRadius{blurDown<1>, blurDown<2>, blurDown<3>,
                                  blurDown<4>, blurDown<5>, blurDown<largestBlurRadius>};
    parallelBlocks(out.region, {256, blockSamples}, [&](Region block) {
        stream.cancelToken().throwIfCancelled();
        byRadius.at(radius - 1)(in, block, out);
    });
}

}  // namespace burstlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace burstlens {

HWY_EXPORT(blurRgba8);

void binomialBlurCpu(BlurInput<Rgba8> in, int radius, View<Rgba8> out, Stream& stream) {
    HWY_DYNAMIC_DISPATCH(blurRgba8)(in, radius, out, stream);
}

}  // namespace burstlens
#endif
