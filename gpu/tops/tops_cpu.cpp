#include <array>
#include <cstring>

#include "gpu/runtime/parallel.h"
#include "gpu/tops/formulas.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/tops/tops_cpu.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.
#include <hwy/highway.h>

// Every loop here goes over a whole run, also where only a part of it is wanted. Each pixel thus goes through the same
// vector code in any region.
HWY_BEFORE_NAMESPACE();
namespace burstlens::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using RunArray = std::array<T, runSamples>;

/// The pixels of a run. A run that is not wholly inside the view is copied into `padded`.
template <class T>
HWY_INLINE const T* loadRun(View<const T> view, int line, RunExtent run, RunArray<T>& padded) {
    const RunExtent held = run.within(view.region);
    if (held.end - held.first == runSamples) return view.pointer(line, run.first);
    padded = {};
    std::copy_n(view.pointer(line, held.first), held.end - held.first, &padded[held.first - run.first]);
    return padded.data();
}

HWY_INLINE void storeRun(const RunArray<CFloat32>& values, int line, RunExtent run, View<CFloat32> out) {
    const RunExtent wanted = run.within(out.region);
    if (wanted.end - wanted.first == runSamples) {
        std::memcpy(out.pointer(line, run.first), values.data(), sizeof(values));
    } else {
        std::copy_n(&values[wanted.first - run.first], wanted.end - wanted.first, out.pointer(line, wanted.first));
    }
}

template <class T>
HWY_INLINE void derampLine(const DerampFormula<T> formula, int line) {
    const Region region = formula.out.region;
    const Region runs = formula.layout.runsUnder(region);
    RunArray<T> padded;
    RunArray<CFloat32> values;
    for (int index = runs.sample; index < runs.endSample(); ++index) {
        const auto run = formula.prepare(line, index);
        const T* in = loadRun(formula.in, line, run.extent, padded);
        for (int i = 0; i < runSamples; ++i) {
            const CFloat32 z = times(toFloat(in[i]), run.phasor(i));
            values[i].re = z.re;
            values[i].im = z.im;
        }
        storeRun(values, line, run.extent, formula.out);
    }
    if (formula.valid == nullptr) return;
    const ValidSpan valid = formula.valid[line];
    const int first = valid.first < 0 ? region.endSample() : std::clamp(valid.first, region.sample, region.endSample());
    const int end = std::clamp(valid.last + 1, first, region.endSample());
    std::fill(formula.out.pointer(line, region.sample), formula.out.pointer(line, first), CFloat32{noData, noData});
    std::fill_n(formula.out.pointer(line, end), region.endSample() - end, CFloat32{noData, noData});
}

void derampShortLine(const DerampFormula<CInt16>& formula, int line) { derampLine(formula, line); }
void derampFloatLine(const DerampFormula<CFloat32>& formula, int line) { derampLine(formula, line); }

/// The stencils of a run, member by member.
struct RunStencils {
    RunArray<int> lineSteps;
    RunArray<int> sampleSteps;
    RunArray<float> turns;
};

/// The most columns that are summed at once.
constexpr int mostColumns = runSamples + 2 * sincTaps;

/// Sums `count` columns of the taps, which is at least `sincTaps`.
HWY_INLINE void sumDown(const CFloat32* first, std::int64_t pitch, const SincWeights& weights, int count,
                        CFloat32* columns) {
    const hn::CappedTag<float, 2 * sincTaps> d;
    const auto lanes = static_cast<int>(hn::Lanes(d));
    const SincWeights down = weights;
    for (int next = 0; next < 2 * count; next += lanes) {
        const int at = std::min(next, 2 * count - lanes);
        auto sum = hn::Zero(d);
        for (int i = 0; i < sincTaps; ++i)
            sum = hn::MulAdd(hn::Set(d, down.tap[i]), hn::LoadU(d, &first[i * pitch].re + at), sum);
        hn::StoreU(sum, d, &columns->re + at);
    }
}

/// Each weight twice, for the real and the imaginary part.
struct alignas(64) PairedWeights {
    float tap[2 * sincTaps];
};

const PairedWeights* pairedSincTable() {
    static const std::vector<PairedWeights> table = [] {
        std::vector<PairedWeights> paired(sincFractions);
        for (int step = 0; step < sincFractions; ++step) {
            for (int i = 0; i < 2 * sincTaps; ++i) paired[step].tap[i] = sincTable()[step].tap[i / 2];
        }
        return paired;
    }();
    return table.data();
}

HWY_INLINE CFloat32 sumAcross(const CFloat32* columns, const PairedWeights& weights) {
    using TwoPixels = float __attribute__((vector_size(16), aligned(4), may_alias));
    const auto* values = reinterpret_cast<const TwoPixels*>(columns);
    const auto* factors = reinterpret_cast<const TwoPixels*>(weights.tap);
    const TwoPixels sum =
        values[0] * factors[0] + values[1] * factors[1] + values[2] * factors[2] + values[3] * factors[3];
    const TwoPixels folded = sum + TwoPixels{sum[2], sum[3], sum[0], sum[1]};
    return {folded[0], folded[1]};
}

/// How many pixels from `first` on lie at the same line of the secondary, so that they can share their columns' sums.
/// That is usually the whole run.
HWY_INLINE int countAlike(const RunStencils& stencils, int first, int end) {
    const auto fits = [&](int i) {
        const auto lead = static_cast<unsigned>(stencils.sampleSteps[i]) - stencils.sampleSteps[first];
        return (stencils.lineSteps[i] == stencils.lineSteps[first]) & (lead < runSamples * sincFractions);
    };
    int misfits = 0;
    for (int i = first; i < end; ++i) misfits += fits(i) ? 0 : 1;
    if (misfits == 0) return end - first;
    int count = 1;
    while (fits(first + count)) ++count;
    return count;
}

/// Interpolates the pixels of a run from `first` to before `end`, which `countAlike` has grouped.
HWY_INLINE void sumTaps(const ResampleFormula& formula, const ResampleRun& run, const RunStencils& stencils, int first,
                        int end, RunArray<CFloat32>& sums) {
    int lastSteps = stencils.sampleSteps[first];
    for (int i = first; i < end; ++i) lastSteps = std::max(lastSteps, stencils.sampleSteps[i]);
    const int left = run.firstTapSample(stencils.sampleSteps[first]);
    const Region taps{run.firstTapLine(stencils.lineSteps[first]), left, sincTaps,
                      run.firstTapSample(lastSteps) + sincTaps - left};
    const Region held = taps.intersected(formula.baseband.region);
    if (held.lines < sincTaps || held.samples < sincTaps) {
        std::fill(&sums[first], sums.data() + end, CFloat32{});
        return;
    }
    // A column outside the view is NaN, like one with an invalid sample.
    std::array<CFloat32, mostColumns> columns;
    if (held != taps) columns.fill({noData, noData});
    sumDown(formula.baseband.pointer(held.line, held.sample), formula.baseband.pitch,
            formula.weightsAt(stencils.lineSteps[first]), held.samples, &columns[held.sample - left]);
    const PairedWeights* weights = pairedSincTable();
    const int firstColumn = stencils.sampleSteps[first] >> sincFractionBits;
    for (int i = first; i < end; ++i) {
        const int steps = stencils.sampleSteps[i];
        sums[i] = sumAcross(&columns[(steps >> sincFractionBits) - firstColumn], weights[steps & (sincFractions - 1)]);
    }
}

void interpolateBlock(const ResampleFormula& shared, Region block) {
    const ResampleFormula formula = shared;
    RunArray<float> padded{};
    RunStencils stencils;
    RunArray<CFloat32> sums{};
    RunArray<CFloat32> values;
    for (int pixel = 0; pixel < block.pixels(); ++pixel) {
        const int line = block.line + pixel / block.samples;
        const ResampleRun run = formula.prepare(line, block.sample + pixel % block.samples);
        const float* heights = formula.heights ? loadRun(formula.heights, line, run.extent, padded) : padded.data();
        for (int i = 0; i < runSamples; ++i) {
            const Stencil stencil = run.stencil(i, heights[i]);
            stencils.lineSteps[i] = stencil.lineSteps;
            stencils.sampleSteps[i] = stencil.sampleSteps;
            stencils.turns[i] = stencil.turns;
        }
        const RunExtent wanted = run.extent.within(formula.out.region);
        const int end = wanted.end - run.extent.first;
        for (int first = wanted.first - run.extent.first; first < end;) {
            const int count = countAlike(stencils, first, end);
            sumTaps(formula, run, stencils, first, first + count, sums);
            first += count;
        }
        for (int i = 0; i < runSamples; ++i) {
            const CFloat32 z = ResampleFormula::reramped(sums[i], unitPhasor(stencils.turns[i]));
            values[i].re = z.re;
            values[i].im = z.im;
        }
        storeRun(values, line, run.extent, formula.out);
    }
}

}  // namespace burstlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace burstlens {
namespace {

HWY_EXPORT(derampShortLine);
HWY_EXPORT(derampFloatLine);
HWY_EXPORT(interpolateBlock);

template <class Formula, class Line>
void forEachLine(const Formula& formula, Stream& stream, Line processLine) {
    parallelLines(formula.out.region, [&](int line) {
        stream.cancelToken().throwIfCancelled();
        processLine(line);
    });
}

}  // namespace

void derampCpu(const DerampFormula<CInt16>& formula, Stream& stream) {
    forEachLine(formula, stream, [&](int line) { HWY_DYNAMIC_DISPATCH(derampShortLine)(formula, line); });
}

void derampCpu(const DerampFormula<CFloat32>& formula, Stream& stream) {
    forEachLine(formula, stream, [&](int line) { HWY_DYNAMIC_DISPATCH(derampFloatLine)(formula, line); });
}

void interpolateCpu(const ResampleFormula& formula, Stream& stream) {
    // Eight lines of this many runs stay in the second-level cache, so each line of taps is fetched once.
    constexpr Size block{32, 48};
    parallelBlocks(formula.layout.runsUnder(formula.out.region), block, [&](Region runs) {
        stream.cancelToken().throwIfCancelled();
        HWY_DYNAMIC_DISPATCH(interpolateBlock)(formula, runs);
    });
}

}  // namespace burstlens
#endif
