#pragma once

#include "gpu/runtime/phasor.h"
#include "gpu/tops/runs.h"

/// Deramping and resampling. Each formula has two steps: `prepare` works out a run in double precision, and `finish`
/// does one of its pixels in float.
namespace burstlens {

/// Taps before the one at or below the position.
inline constexpr int tapsBefore = sincTaps / 2 - 1;
/// Fractions of a pixel that the sinc is tabulated at. The rounding moves the envelope by at most 0.0005 pixel,
/// and not the phase, which is evaluated at the exact position.
inline constexpr int sincFractionBits = 10;
inline constexpr int sincFractions = 1 << sincFractionBits;

struct alignas(32) SincWeights {
    float tap[sincTaps];
};

/// The weights for each of the `sincFractions`.
const std::vector<SincWeights>& sincTable();

/// Drops the whole turns of a phase that is under a million turns.
BURSTLENS_SHARED float wrappedTurns(float turns) { return turns - std::floor(turns + 0.5F); }

struct RampView {
    const RampColumn* columns;
    int count;

    BURSTLENS_SHARED RampColumn columnAt(double sample) const {
        const double position = sample * (1.0 / DopplerRamp::step);
        const int index = intervalAt(position, count);
        const RampColumn left = columns[index];
        const RampColumn right = columns[index + 1];
        const double share = position - index;
        return {mix(left.a, right.a, share), mix(left.b, right.b, share), mix(left.c, right.c, share)};
    }

    static BURSTLENS_SHARED double turns(RampColumn column, double line) {
        return (column.a * line + column.b) * line + column.c;
    }
    static BURSTLENS_SHARED double turnsPerLine(RampColumn column, double line) {
        return 2 * column.a * line + column.b;
    }
};

/// With `valid`, samples outside their line's span become NaN, which then spreads to every pixel that taps them.
template <class T>
struct DerampFormula {
    static_assert(DopplerRamp::step % runSamples == 0, "the ramp must be linear along a run");

    View<const T> in;
    RampView ramp;
    const ValidSpan* valid;
    View<CFloat32> out;
    RunLayout layout{};

    struct Run {
        RunExtent extent;
        float turns;
        float turnsPerSample;

        BURSTLENS_SHARED CFloat32 phasor(int along) const {
            return unitPhasor(wrappedTurns(turns + static_cast<float>(along) * turnsPerSample));
        }
    };

    BURSTLENS_SHARED Run prepare(int line, int run) const {
        const int first = run * runSamples;
        const double start = RampView::turns(ramp.columnAt(first), line);
        const double end = RampView::turns(ramp.columnAt(first + runSamples), line);
        return {{first, first + runSamples}, -partOfTurn(start), -partOfTurn((end - start) * (1.0 / runSamples))};
    }

    BURSTLENS_SHARED void finish(const Run& run, int line, int sample) const {
        const bool usable = valid == nullptr || valid[line].holds(sample);
        const CFloat32 z = times(toFloat(in.at(line, sample)), run.phasor(sample - run.extent.first));
        out.at(line, sample) = usable ? z : CFloat32{noData, noData};
    }
};

/// Where one output pixel lies in the secondary, from its run's whole pixel and in steps of 1 / `sincFractions`.
struct Stencil {
    int lineSteps;
    int sampleSteps;
    float turns;  ///< The phase that puts the ramp back and takes the path difference out.
};

struct ResampleRun {
    RunExtent extent;
    RunCoordinate line;
    RunCoordinate sample;  ///< Without the one pixel that each sample adds.
    /// The phase as a polynomial in the samples along the run, and in the offsets of the two coordinates.
    float turns;
    float turnsPerSample;
    float turnsPerSampleOffset;
    float turnsPerLine;
    float turnsPerLineAndSample;
    float turnsPerSquaredLine;

    BURSTLENS_SHARED Stencil stencil(int along, float height) const {
        const auto samples = static_cast<float>(along);
        const float down = line.offset(samples, height);
        const float aside = sample.offset(samples, height);
        const float perLine = turnsPerLine + (samples + aside) * turnsPerLineAndSample + down * turnsPerSquaredLine;
        const float phase = turns + samples * turnsPerSample + aside * turnsPerSampleOffset + down * perLine;
        return {steps(line.fraction + down), steps(sample.fraction + aside) + along * sincFractions,
                wrappedTurns(phase)};
    }

    /// NaN, and an offset of more than a million pixels, land outside any image.
    static BURSTLENS_SHARED int steps(float offset) {
        constexpr float furthest = 1 << 20;
        const float sane = std::abs(offset) < furthest ? offset : -furthest;
        return static_cast<int>(std::floor(sane * sincFractions + 0.5F));
    }
    BURSTLENS_SHARED int firstTapLine(int lineSteps) const {
        return line.whole + (lineSteps >> sincFractionBits) - tapsBefore;
    }
    BURSTLENS_SHARED int firstTapSample(int sampleSteps) const {
        return sample.whole + (sampleSteps >> sincFractionBits) - tapsBefore;
    }
};

struct ResampleFormula {
    using Run = ResampleRun;

    View<const CFloat32> baseband;
    FieldView field;
    RampView ramp;
    const SincWeights* weights;
    View<const float> heights;
    double shiftLines;
    double pathTurns;
    double turnsPerSecondarySample;
    double turnsPerReferenceSample;
    View<CFloat32> out;
    RunLayout layout;

    BURSTLENS_SHARED Run prepare(int line, int run) const {
        const RunExtent extent = RunExtent::of(layout, run);
        FieldSpan span = field.span(line, extent.first);
        span.start.flat.line += shiftLines;
        span.perSample.flat.sample -= 1;
        const Position at = span.start.flat;
        const RampColumn near = ramp.columnAt(at.sample);
        const RampColumn far = ramp.columnAt(at.sample + runSamples);
        const RampColumn change{(far.a - near.a) * (1.0 / runSamples), (far.b - near.b) * (1.0 / runSamples),
                                (far.c - near.c) * (1.0 / runSamples)};
        const double path = pathTurns + turnsPerSecondarySample * at.sample - turnsPerReferenceSample * extent.first;
        const double perSecondarySample = RampView::turns(change, at.line) + turnsPerSecondarySample;
        return {.extent = extent,
                .line = RunCoordinate::of(span, &Position::line),
                .sample = RunCoordinate::of(span, &Position::sample),
                .turns = partOfTurn(RampView::turns(near, at.line) + path),
                .turnsPerSample = partOfTurn(perSecondarySample - turnsPerReferenceSample),
                .turnsPerSampleOffset = static_cast<float>(perSecondarySample),
                .turnsPerLine = static_cast<float>(RampView::turnsPerLine(near, at.line)),
                .turnsPerLineAndSample = static_cast<float>(RampView::turnsPerLine(change, at.line)),
                .turnsPerSquaredLine = static_cast<float>(near.a)};
    }

    BURSTLENS_SHARED const SincWeights& weightsAt(int steps) const { return weights[steps & (sincFractions - 1)]; }

    static BURSTLENS_SHARED CFloat32 reramped(CFloat32 sum, CFloat32 phasor) {
        const CFloat32 z = times(sum, phasor);
        const bool isValid = isValidPower(power(sum));
        return {isValid ? z.re : 0, isValid ? z.im : 0};
    }

    BURSTLENS_SHARED void finish(const Run& run, int line, int sample) const {
        const Stencil stencil = run.stencil(sample - run.extent.first, heights ? heights.at(line, sample) : 0);
        const Region taps{run.firstTapLine(stencil.lineSteps), run.firstTapSample(stencil.sampleSteps), sincTaps,
                          sincTaps};
        CFloat32 sum{};
        if (baseband.region.contains(taps)) {
            const CFloat32* first = baseband.pointer(taps.line, taps.sample);
            const SincWeights down = weightsAt(stencil.lineSteps);
            const SincWeights across = weightsAt(stencil.sampleSteps);
            for (int i = 0; i < sincTaps; ++i) {
                CFloat32 row{};
                for (int j = 0; j < sincTaps; ++j) {
                    const CFloat32 z = first[i * baseband.pitch + j];
                    row = {row.re + across.tap[j] * z.re, row.im + across.tap[j] * z.im};
                }
                sum = {sum.re + down.tap[i] * row.re, sum.im + down.tap[i] * row.im};
            }
        }
        out.at(line, sample) = reramped(sum, unitPhasor(stencil.turns));
    }
};

void derampCpu(const DerampFormula<CInt16>& formula, Stream& stream);
void derampCpu(const DerampFormula<CFloat32>& formula, Stream& stream);
void interpolateCpu(const ResampleFormula& formula, Stream& stream);

void derampCuda(const DerampFormula<CInt16>& formula, Stream& stream);
void derampCuda(const DerampFormula<CFloat32>& formula, Stream& stream);
void interpolateCuda(const ResampleFormula& formula, Stream& stream);

}  // namespace burstlens
