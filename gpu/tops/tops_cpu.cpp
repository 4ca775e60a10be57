#include <array>

#include "gpu/runtime/parallel.h"
#include "gpu/tops/formulas.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/tops/tops_cpu.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace burstlens::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Phasors are always made a whole run at a time, so that every pixel goes through the same vector code.
constexpr int runSamples = 128;

struct PhasorRun {
    std::array<float, runSamples> turns{};
    std::array<CFloat32, runSamples> phasors{};

    HWY_INLINE void evaluate() {
        for (int i = 0; i < runSamples; ++i) {
            const CFloat32 phasor = unitPhasor(turns[i]);
            phasors[i].re = phasor.re;
            phasors[i].im = phasor.im;
        }
    }
};

template <class T>
HWY_INLINE void derampLine(const DerampFormula<T> formula, int line) {
    PhasorRun run;
    for (int left = formula.out.region.sample; left < formula.out.region.endSample(); left += runSamples) {
        const int count = std::min(runSamples, formula.out.region.endSample() - left);
        for (int i = 0; i < count; ++i) run.turns[i] = formula.turns(line, left + i);
        run.evaluate();
        for (int i = 0; i < count; ++i) formula.store(line, left + i, run.phasors[i]);
    }
}

void derampShortLine(const DerampFormula<CInt16>& formula, int line) { derampLine(formula, line); }
void derampFloatLine(const DerampFormula<CFloat32>& formula, int line) { derampLine(formula, line); }

/// Sums down the stencil's columns in vectors, and then across.
HWY_INLINE CFloat32 sumTaps(const Stencil& taps, std::int64_t pitch) {
    const hn::CappedTag<float, sincTaps> d;
    alignas(64) std::array<CFloat32, sincTaps> columns;
    for (std::size_t at = 0; at < std::size_t{2} * sincTaps; at += hn::Lanes(d)) {
        auto sum = hn::Zero(d);
        for (int i = 0; i < sincTaps; ++i) {
            const float* row = reinterpret_cast<const float*>(taps.first + i * pitch);
            sum = hn::MulAdd(hn::Set(d, taps.down->tap[i]), hn::LoadU(d, row + at), sum);
        }
        hn::Store(sum, d, reinterpret_cast<float*>(columns.data()) + at);
    }
    CFloat32 sum{};
    for (int j = 0; j < sincTaps; ++j) {
        sum = {sum.re + taps.across->tap[j] * columns[j].re, sum.im + taps.across->tap[j] * columns[j].im};
    }
    return sum;
}

void interpolateLine(const ResampleFormula& shared, int line) {
    const ResampleFormula formula = shared;
    PhasorRun run;
    std::array<Stencil, runSamples> stencils;
    for (int left = formula.out.region.sample; left < formula.out.region.endSample(); left += runSamples) {
        const int count = std::min(runSamples, formula.out.region.endSample() - left);
        for (int i = 0; i < count; ++i) {
            stencils[i] = formula.stencil(line, left + i);
            run.turns[i] = stencils[i].turns;
        }
        run.evaluate();
        for (int i = 0; i < count; ++i) {
            const CFloat32 sum =
                stencils[i].first != nullptr ? sumTaps(stencils[i], formula.baseband.pitch) : CFloat32{};
            formula.out.at(line, left + i) = ResampleFormula::finish(sum, run.phasors[i]);
        }
    }
}

}  // namespace burstlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace burstlens {
namespace {

HWY_EXPORT(derampShortLine);
HWY_EXPORT(derampFloatLine);
HWY_EXPORT(interpolateLine);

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
    forEachLine(formula, stream, [&](int line) { HWY_DYNAMIC_DISPATCH(interpolateLine)(formula, line); });
}

}  // namespace burstlens
#endif
