#pragma once

#include "gpu/tops/runs.h"

/// The height at which a pixel's range circle meets the terrain.
namespace burstlens {

/// A centimetre of height is 0.006 rad at a baseline of 1 km.
inline constexpr float heightToleranceMetres = 0.01F;

/// Four posts of the DEM, and a place among them.
struct DemCell {
    float upperLeft;
    float upperRight;
    float lowerLeft;
    float lowerRight;
    float down;
    float across;

    BURSTLENS_SHARED float upper() const { return upperLeft + across * (upperRight - upperLeft); }
    BURSTLENS_SHARED float lower() const { return lowerLeft + across * (lowerRight - lowerLeft); }
    BURSTLENS_SHARED float height() const { return upper() + down * (lower() - upper()); }
    BURSTLENS_SHARED float risePerLine() const { return lower() - upper(); }
    BURSTLENS_SHARED float risePerSample() const {
        return upperRight - upperLeft + down * (lowerRight - lowerLeft - upperRight + upperLeft);
    }
};

/// A place along one axis of the DEM: the post before it, counted from the view's first, and the share of the way to
/// the next. Beyond the edge, the terrain is level.
struct PostShare {
    int post;
    float share;

    static BURSTLENS_SHARED PostShare of(const RunCoordinate& axis, float along, float height, int posts) {
        const auto lowest = static_cast<float>(-axis.whole);
        const auto highest = static_cast<float>(posts - 1 - axis.whole);
        const float wanted = axis.fraction + axis.offset(along, height);
        const float raised = wanted > lowest ? wanted : lowest;
        const float place = raised < highest ? raised : highest;
        const int post = std::max(0, std::min(axis.whole + static_cast<int>(std::floor(place)), posts - 2));
        return {post, place - static_cast<float>(post - axis.whole)};
    }
};

/// The range circles of one run of pixels, among the DEM's posts.
struct RangeCircles {
    RunCoordinate line;
    RunCoordinate sample;

    /// Newton's step towards the terrain, from a point at `height` over `cell`. Near layover, where the slope that it
    /// divides by vanishes, the step is cut short.
    BURSTLENS_SHARED float closerHeight(const DemCell& cell, float height) const {
        const float rise = cell.risePerLine() * line.slope + cell.risePerSample() * sample.slope;
        return height + (cell.height() - height) / std::max(1 - rise, 0.2F);
    }
};

struct TerrainSolver {
    FieldView field;
    View<const float> dem;
    Range heights;

    BURSTLENS_SHARED RangeCircles circlesFrom(int line, int firstSample) const {
        FieldSpan span = field.span(line, firstSample);
        span.start.flat = {span.start.flat.line - dem.region.line, span.start.flat.sample - dem.region.sample};
        return {RunCoordinate::of(span, &Position::line), RunCoordinate::of(span, &Position::sample)};
    }

    BURSTLENS_SHARED DemCell cellUnder(const RangeCircles& circles, float along, float height) const {
        const PostShare row = PostShare::of(circles.line, along, height, dem.region.lines);
        const PostShare column = PostShare::of(circles.sample, along, height, dem.region.samples);
        const float* above = dem.data + row.post * dem.pitch + column.post;
        return {above[0], above[1], above[dem.pitch], above[dem.pitch + 1], row.share, column.share};
    }

    /// How far the terrain lies above the point of this height on the range circle.
    BURSTLENS_SHARED float clearance(const RangeCircles& circles, float along, float height) const {
        return cellUnder(circles, along, height).height() - height;
    }

    /// False position with the Illinois rule. It keeps the answer bracketed, where plain iteration diverges on
    /// slopes that are steeper than the beam.
    BURSTLENS_SHARED float search(const RangeCircles& circles, float along) const {
        constexpr int mostSteps = 40;
        float older = heights.low - 1;
        float newer = heights.high + 1;
        float olderError = clearance(circles, along, older);
        float newerError = clearance(circles, along, newer);
        for (int step = 0; step < mostSteps && std::abs(newerError) > heightToleranceMetres; ++step) {
            const float next = newer - newerError * (newer - older) / (newerError - olderError);
            const float error = clearance(circles, along, next);
            const bool crossed = (error < 0) != (newerError < 0);
            older = crossed ? newer : older;
            olderError = crossed ? newerError : olderError / 2;
            newer = next;
            newerError = error;
        }
        return newer;
    }

    static constexpr int mostNewtonSteps = 6;

    /// Newton's method from a good guess, and the search where that does not settle.
    BURSTLENS_SHARED float solve(const RangeCircles& circles, float along, float guess) const {
        float height = guess;
        for (int step = 0; step < mostNewtonSteps; ++step) {
            const DemCell cell = cellUnder(circles, along, height);
            if (std::abs(cell.height() - height) <= heightToleranceMetres) return height;
            height = circles.closerHeight(cell, height);
        }
        return search(circles, along);
    }
};

/// Searches for the height of every pixel.
struct TerrainFormula {
    TerrainSolver solver;
    View<float> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        out.at(line, sample) = solver.search(solver.circlesFrom(line, sample), 0);
    }
};

/// Searches for the first guesses: the heights at the start of each run, on every `lineStep`th line.
struct AnchorFormula {
    static constexpr int lineStep = 8;

    TerrainSolver solver;
    RunLayout layout;
    View<float> out;

    BURSTLENS_SHARED void operator()(int row, int run) const {
        out.at(row, run) = solver.search(solver.circlesFrom(row * lineStep, layout.firstSample(run)), 0);
    }
};

/// Solves the heights at knots that are spread evenly over each run, and interpolates between them.
struct InterpolatedTerrainFormula {
    static constexpr int knots = 16;
    static constexpr float samplesPerKnot = (runSamples - 1.0F) / (knots - 1);
    /// Knots further apart in height lie more than half a 30 m post apart on the ground.
    static constexpr float largestInterpolatedRise = 8;

    TerrainSolver solver;
    View<const float> anchors;
    View<float> out;
    RunLayout layout;

    struct Run {
        RunExtent extent;
        RangeCircles circles;
        float guess;
        float guessPerSample;

        BURSTLENS_SHARED float guessAt(float along) const { return guess + along * guessPerSample; }
    };

    BURSTLENS_SHARED Run prepare(int line, int run) const {
        const RunExtent extent = RunExtent::of(layout, run);
        const int row = RunLayout::floorDivide(line, AnchorFormula::lineStep);
        const float share = static_cast<float>(line - row * AnchorFormula::lineStep) / AnchorFormula::lineStep;
        const auto anchor = [&](int column) {
            return anchors.at(row, column) + share * (anchors.at(row + 1, column) - anchors.at(row, column));
        };
        return {extent, solver.circlesFrom(line, extent.first), anchor(run),
                (anchor(run + 1) - anchor(run)) / static_cast<float>(extent.end - extent.first)};
    }

    static BURSTLENS_SHARED int knotBefore(int along) {
        return std::min(along * (knots - 1) / (runSamples - 1), knots - 2);
    }
    static BURSTLENS_SHARED float interpolate(float before, float after, int along) {
        const float share = static_cast<float>(along) * (1 / samplesPerKnot) - static_cast<float>(knotBefore(along));
        return before + share * (after - before);
    }
    static BURSTLENS_SHARED bool isSteep(float before, float after) {
        return std::abs(after - before) > largestInterpolatedRise;
    }

    BURSTLENS_SHARED void finish(const Run& run, int line, int sample) const {
        const int along = sample - run.extent.first;
        const float knot = static_cast<float>(knotBefore(along)) * samplesPerKnot;
        const float before = solver.solve(run.circles, knot, run.guessAt(knot));
        const float after = solver.solve(run.circles, knot + samplesPerKnot, run.guessAt(knot + samplesPerKnot));
        const float between = interpolate(before, after, along);
        out.at(line, sample) =
            isSteep(before, after) ? solver.solve(run.circles, static_cast<float>(along), between) : between;
    }
};

void interpolateTerrainCpu(const InterpolatedTerrainFormula& formula, Stream& stream);
void interpolateTerrainCuda(const InterpolatedTerrainFormula& formula, Stream& stream);

}  // namespace burstlens
