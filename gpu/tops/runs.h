#pragma once

#include <cmath>

#include "gpu/tops/tops.h"

/// Positions and phases need double precision, which most cards run at a 64th of their speed. So a line is cut into
/// runs. Each run's start is worked out in double, and its pixels add small offsets to that in float. Runs lie at fixed
/// samples, so a pixel's bits do not depend on the region that it is asked for in.
namespace burstlens {

inline constexpr int runSamples = 64;

/// Numbers the runs of a line. None crosses a column of a field's nodes, so the field is linear along each.
struct RunLayout {
    int nodeStep = runSamples;

    BURSTLENS_SHARED int runsPerStep() const { return (nodeStep + runSamples - 1) / runSamples; }
    BURSTLENS_SHARED int runAt(int sample) const {
        const int column = floorDivide(sample, nodeStep);
        return column * runsPerStep() + (sample - column * nodeStep) / runSamples;
    }
    BURSTLENS_SHARED int firstSample(int run) const {
        const int column = floorDivide(run, runsPerStep());
        return column * nodeStep + (run - column * runsPerStep()) * runSamples;
    }
    /// The same lines, with runs in place of samples.
    Region runsUnder(Region pixels) const {
        const int first = runAt(pixels.sample);
        return {pixels.line, first, pixels.lines, runAt(pixels.endSample() - 1) + 1 - first};
    }

    static BURSTLENS_SHARED int floorDivide(int value, int divisor) {
        return (value < 0 ? value - divisor + 1 : value) / divisor;
    }
};

/// The samples of one run.
struct RunExtent {
    int first = 0;
    int end = 0;

    static BURSTLENS_SHARED RunExtent of(RunLayout layout, int run) {
        return {layout.firstSample(run), layout.firstSample(run + 1)};
    }
    BURSTLENS_SHARED RunExtent within(Region region) const {
        return {std::max(first, region.sample), std::min(end, region.endSample())};
    }
};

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

BURSTLENS_SHARED FieldNode mix(const FieldNode& from, const FieldNode& to, double share) {
    return {mix(from.flat, to.flat, share), mix(from.slope, to.slope, share), mix(from.curve, to.curve, share)};
}

struct FieldSpan {
    FieldNode start;
    FieldNode perSample;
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

    /// The field at the start of a run, and its change with each sample of the run.
    BURSTLENS_SHARED FieldSpan span(int line, int firstSample) const {
        const double y = line * nodesPerLine;
        const double x = firstSample * nodesPerSample;
        const int row = intervalAt(y, nodes.lines);
        const int column = intervalAt((firstSample + 0.5) * nodesPerSample, nodes.samples);
        const FieldNode* above = values + row * nodes.samples + column;
        const FieldNode* below = above + nodes.samples;
        const FieldNode left = mix(above[0], below[0], y - row);
        const FieldNode right = mix(above[1], below[1], y - row);
        const auto change = [&](Position from, Position to) {
            return Position{(to.line - from.line) * nodesPerSample, (to.sample - from.sample) * nodesPerSample};
        };
        return {mix(left, right, x - column),
                {change(left.flat, right.flat), change(left.slope, right.slope), change(left.curve, right.curve)}};
    }
};

/// One coordinate of a field along a run, as a whole number of pixels and a small float.
struct RunCoordinate {
    /// Stands for a position that is not finite or is absurdly far.
    static constexpr int nowhere = -(1 << 29);

    int whole = 0;       ///< At the run's first sample and height 0.
    float fraction = 0;  ///< From 0 to 1.
    float perSample = 0;
    float slope = 0;
    float slopePerSample = 0;
    float curve = 0;
    float curvePerSample = 0;

    static BURSTLENS_SHARED RunCoordinate of(const FieldSpan& span, double Position::*axis) {
        const double whole = std::floor(span.start.flat.*axis);
        if (!(std::abs(whole) < -nowhere)) return {.whole = nowhere};
        return {static_cast<int>(whole),
                static_cast<float>(span.start.flat.*axis - whole),
                static_cast<float>(span.perSample.flat.*axis),
                static_cast<float>(span.start.slope.*axis),
                static_cast<float>(span.perSample.slope.*axis),
                static_cast<float>(span.start.curve.*axis),
                static_cast<float>(span.perSample.curve.*axis)};
    }

    /// What `along` samples and the height add to `whole` + `fraction`.
    BURSTLENS_SHARED float offset(float along, float height) const {
        return along * perSample +
               height * (slope + along * slopePerSample + height * (curve + along * curvePerSample));
    }
};

}  // namespace burstlens
