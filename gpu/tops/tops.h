#pragma once

#include <vector>

#include "gpu/display/quantity.h"
#include "gpu/runtime/stream.h"
#include "gpu/runtime/view.h"

/// Resampling of TOPS bursts. Positions are counted in a burst's own lines and samples, with whole numbers at
/// pixel centres. Phases are in turns and in double precision, so that whole turns go before float is used.
namespace burstlens {

/// The phase that a burst's samples carry: (a·line + b)·line + c turns.
struct RampColumn {
    double a = 0;
    double b = 0;
    double c = 0;
};

/// The ramp at samples 0, `step`, 2·`step` and so on: at least two. It is linear between and beyond them.
struct DopplerRamp {
    /// In IW and EW, interpolating over this many samples errs by about 1e-5 turn.
    static constexpr int step = 64;
    std::vector<RampColumn> columns;
};

struct Position {
    double line = 0;
    double sample = 0;
};

/// A position that depends on the height h in metres: flat + h·(slope + h·curve).
struct FieldNode {
    Position flat;
    Position slope;
    Position curve;
};

/// A smooth map from the pixels of a burst to positions elsewhere, bilinear between nodes.
struct PositionField {
    Size step{1, 1};  ///< Pixels between nodes. The first node is pixel (0, 0).
    Size nodes;       ///< At least 2 × 2.
    std::vector<FieldNode> values;

    Position at(double line, double sample, double height = 0) const;
    /// Bounds what the pixels of `region` map to, at any height in the range.
    Region reach(Region region, Range heights) const;
};

/// The valid samples of one line, both ends included. There are none if first is negative.
struct ValidSpan {
    int first = -1;
    int last = -1;

    constexpr bool holds(int sample) const { return first >= 0 && sample >= first && sample <= last; }
};

/// How a secondary burst is brought onto its reference.
struct Resampling {
    PositionField field;           ///< From a reference pixel to its place in the secondary.
    DopplerRamp ramp;              ///< The secondary's own.
    std::vector<ValidSpan> valid;  ///< For each line of the secondary.
    /// 2·(Rs − Rm)/λ = pathTurns + turnsPerSecondarySample·(secondary sample) − turnsPerReferenceSample·sample.
    double pathTurns = 0;
    double turnsPerSecondarySample = 0;
    double turnsPerReferenceSample = 0;
};

/// Taps of the windowed sinc, along each axis.
inline constexpr int sincTaps = 8;

/// Multiplies by exp(−jφ), which centres the azimuth spectrum on zero.
void deramp(ConstView burst, const DopplerRamp& ramp, View<CFloat32> out, Stream& stream);

/// The part of the secondary that `resample` reads for `region`, not yet cut to the burst.
Region resamplingReach(const Resampling& plan, double shiftLines, Region region, Range heights);

/// Deramps the secondary, interpolates it at each reference pixel's place plus `shiftLines`, reramps it there,
/// and removes the path difference. A pixel is 0+0i if a tap is outside the view or its line's valid span. A
/// sample that is 0+0i inside the span is a weak echo rounded to zero, and counts as a tap.
/// Without `heights`, the field's flat positions are used.
void resample(ConstView secondary, const Resampling& plan, double shiftLines, View<const float> heights,
              View<CFloat32> out, Stream& stream);

/// The height at which each pixel's range circle meets the terrain. `field` maps pixels to positions in `dem`,
/// whose values are finite, above the ellipsoid and within `heights`. In layover it gives one of the answers.
void terrainHeights(const PositionField& field, View<const float> dem, Range heights, View<float> out, Stream& stream);

}  // namespace burstlens
