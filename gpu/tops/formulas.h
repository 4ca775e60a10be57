#pragma once

#include <cmath>

#include "gpu/runtime/phasor.h"
#include "gpu/tops/tops.h"

namespace burstlens {

/// Taps before the one at or below the position.
inline constexpr int tapsBefore = sincTaps / 2 - 1;
/// Fractions of a pixel that the sinc is tabulated at. The rounding moves the envelope by at most 0.0005 pixel,
/// and not the phase, which is evaluated at the exact position.
inline constexpr int sincFractions = 1024;

struct alignas(32) SincWeights {
    float tap[sincTaps];
};

/// For fractions 0 to `sincFractions`, both included.
const std::vector<SincWeights>& sincTable();

BURSTLENS_SHARED double mix(double from, double to, double share) { return from + share * (to - from); }

BURSTLENS_SHARED Position mix(Position from, Position to, double share) {
    return {mix(from.line, to.line, share), mix(from.sample, to.sample, share)};
}

BURSTLENS_SHARED Position atHeight(const FieldNode& node, double height) {
    return {node.flat.line + height * (node.slope.line + height * node.curve.line),
            node.flat.sample + height * (node.slope.sample + height * node.curve.sample)};
}

/// The interval of `count` nodes to interpolate in. The first and the last extend outwards.
BURSTLENS_SHARED int intervalAt(double position, int count) {
    return std::max(0, std::min(static_cast<int>(position), count - 2));
}

struct RampView {
    const RampColumn* columns;
    int count;

    BURSTLENS_SHARED double turns(double line, double sample) const {
        const double position = sample * (1.0 / DopplerRamp::step);
        const int index = intervalAt(position, count);
        const RampColumn left = columns[index];
        const RampColumn right = columns[index + 1];
        return mix((left.a * line + left.b) * line + left.c, (right.a * line + right.b) * line + right.c,
                   position - index);
    }
};

struct FieldView {
    const FieldNode* values;
    Size nodes;
    double nodesPerLine;
    double nodesPerSample;

    FieldView(const PositionField& field, const FieldNode* onDevice)
        : values(onDevice),
          nodes(field.nodes),
          nodesPerLine(1.0 / field.step.lines),
          nodesPerSample(1.0 / field.step.samples) {}

    BURSTLENS_SHARED Position term(Position FieldNode::*member, double line, double sample) const {
        const double y = line * nodesPerLine;
        const double x = sample * nodesPerSample;
        const int row = intervalAt(y, nodes.lines);
        const int column = intervalAt(x, nodes.samples);
        const FieldNode* above = values + row * nodes.samples + column;
        const FieldNode* below = above + nodes.samples;
        return mix(mix(above[0].*member, below[0].*member, y - row), mix(above[1].*member, below[1].*member, y - row),
                   x - column);
    }
    BURSTLENS_SHARED FieldNode node(double line, double sample) const {
        return {term(&FieldNode::flat, line, sample), term(&FieldNode::slope, line, sample),
                term(&FieldNode::curve, line, sample)};
    }
};

/// With `valid`, samples outside their line's span become NaN, which then spreads to every pixel that taps them.
template <class T>
struct DerampFormula {
    View<const T> in;
    RampView ramp;
    const ValidSpan* valid;
    View<CFloat32> out;

    BURSTLENS_SHARED float turns(int line, int sample) const { return -partOfTurn(ramp.turns(line, sample)); }
    BURSTLENS_SHARED void store(int line, int sample, CFloat32 phasor) const {
        const bool usable = valid == nullptr || valid[line].holds(sample);
        out.at(line, sample) = usable ? times(toFloat(in.at(line, sample)), phasor) : CFloat32{noData, noData};
    }
    BURSTLENS_SHARED void operator()(int line, int sample) const {
        store(line, sample, unitPhasor(turns(line, sample)));
    }
};

/// What one output pixel reads.
struct Stencil {
    const CFloat32* first;  ///< Null if a tap is outside the view.
    const SincWeights* down;
    const SincWeights* across;
    float turns;
};

struct ResampleFormula {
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

    BURSTLENS_SHARED Stencil stencil(int line, int sample) const {
        Position at = heights ? atHeight(field.node(line, sample), heights.at(line, sample))
                              : field.term(&FieldNode::flat, line, sample);
        at.line += shiftLines;
        const Region region = baseband.region;
        const double top = std::floor(at.line) - tapsBefore;
        const double left = std::floor(at.sample) - tapsBefore;
        if (!(top >= region.line && top + sincTaps <= region.endLine() && left >= region.sample &&
              left + sincTaps <= region.endSample())) {
            return {};
        }
        const double path = pathTurns + turnsPerSecondarySample * at.sample - turnsPerReferenceSample * sample;
        return {baseband.pointer(static_cast<int>(top), static_cast<int>(left)), weightsAt(at.line),
                weightsAt(at.sample), partOfTurn(ramp.turns(at.line, at.sample) + path)};
    }

    BURSTLENS_SHARED const SincWeights* weightsAt(double position) const {
        return weights + static_cast<int>(std::floor((position - std::floor(position)) * sincFractions + 0.5));
    }

    static BURSTLENS_SHARED CFloat32 finish(CFloat32 sum, CFloat32 phasor) {
        const CFloat32 z = times(sum, phasor);
        return isValidPower(power(sum)) ? z : CFloat32{};
    }

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const Stencil taps = stencil(line, sample);
        CFloat32 sum{};
        if (taps.first != nullptr) {
            const SincWeights down = *taps.down;
            const SincWeights across = *taps.across;
            for (int i = 0; i < sincTaps; ++i) {
                CFloat32 row{};
                for (int j = 0; j < sincTaps; ++j) {
                    const CFloat32 z = taps.first[i * baseband.pitch + j];
                    row = {row.re + across.tap[j] * z.re, row.im + across.tap[j] * z.im};
                }
                sum = {sum.re + down.tap[i] * row.re, sum.im + down.tap[i] * row.im};
            }
        }
        out.at(line, sample) = finish(sum, unitPhasor(taps.turns));
    }
};

struct TerrainFormula {
    /// A centimetre of height is 0.006 rad at a baseline of 1 km.
    static constexpr float toleranceMetres = 0.01F;
    static constexpr int mostSteps = 40;

    FieldView field;
    View<const float> dem;
    Range heights;
    View<float> out;

    /// How far the terrain lies above the point of this height on the pixel's range circle.
    BURSTLENS_SHARED float clearance(const FieldNode& node, float height) const {
        const Position at = atHeight(node, height);
        const Region region = dem.region;
        const double y = std::max(0.0, std::min(at.line - region.line, region.lines - 1.0));
        const double x = std::max(0.0, std::min(at.sample - region.sample, region.samples - 1.0));
        const int row = intervalAt(y, region.lines);
        const int column = intervalAt(x, region.samples);
        const float* above = dem.pointer(region.line + row, region.sample + column);
        const float* below = above + dem.pitch;
        const auto across = static_cast<float>(x - column);
        const float upper = above[0] + across * (above[1] - above[0]);
        const float lower = below[0] + across * (below[1] - below[0]);
        return upper + static_cast<float>(y - row) * (lower - upper) - height;
    }

    /// False position with the Illinois rule. It keeps the answer bracketed, where plain iteration diverges on
    /// slopes that are steeper than the beam.
    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const FieldNode node = field.node(line, sample);
        float older = heights.low - 1;
        float newer = heights.high + 1;
        float olderError = clearance(node, older);
        float newerError = clearance(node, newer);
        for (int step = 0; step < mostSteps && std::abs(newerError) > toleranceMetres; ++step) {
            const float next = newer - newerError * (newer - older) / (newerError - olderError);
            const float error = clearance(node, next);
            const bool crossed = (error < 0) != (newerError < 0);
            older = crossed ? newer : older;
            olderError = crossed ? newerError : olderError / 2;
            newer = next;
            newerError = error;
        }
        out.at(line, sample) = newer;
    }
};

void derampCpu(const DerampFormula<CInt16>& formula, Stream& stream);
void derampCpu(const DerampFormula<CFloat32>& formula, Stream& stream);
void interpolateCpu(const ResampleFormula& formula, Stream& stream);

void derampCuda(const DerampFormula<CInt16>& formula, Stream& stream);
void derampCuda(const DerampFormula<CFloat32>& formula, Stream& stream);
void interpolateCuda(const ResampleFormula& formula, Stream& stream);

}  // namespace burstlens
