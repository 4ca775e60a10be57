#include <array>

#include "gpu/runtime/parallel.h"
#include "gpu/tops/terrain_formulas.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/tops/terrain_cpu.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace burstlens::HWY_NAMESPACE {

using Formula = InterpolatedTerrainFormula;
template <class T>
using KnotArray = std::array<T, Formula::knots>;

/// Sixteen places along a run, which take Newton's steps side by side in vectors.
struct Knots {
    KnotArray<float> along{};
    KnotArray<float> heights{};
    KnotArray<int> isOpen{};  ///< 1 while the height is not within the tolerance.
};

/// Takes one step at each knot that needs it, and returns whether any did.
HWY_INLINE bool stepTogether(const TerrainSolver& solver, const RangeCircles& circles, Knots& knots) {
    KnotArray<int> rows;
    KnotArray<int> columns;
    KnotArray<float> down;
    KnotArray<float> across;
    for (int k = 0; k < Formula::knots; ++k) {
        const PostShare row = PostShare::of(circles.line, knots.along[k], knots.heights[k], solver.dem.region.lines);
        const PostShare column =
            PostShare::of(circles.sample, knots.along[k], knots.heights[k], solver.dem.region.samples);
        rows[k] = row.post;
        columns[k] = column.post;
        down[k] = row.share;
        across[k] = column.share;
    }
    KnotArray<std::array<float, 2>> upper;
    KnotArray<std::array<float, 2>> lower;
    for (int k = 0; k < Formula::knots; ++k) {
        const float* above = solver.dem.data + rows[k] * solver.dem.pitch + columns[k];
        std::copy_n(above, 2, upper[k].data());
        std::copy_n(above + solver.dem.pitch, 2, lower[k].data());
    }
    int open = 0;
    for (int k = 0; k < Formula::knots; ++k) {
        const DemCell cell{upper[k][0], upper[k][1], lower[k][0], lower[k][1], down[k], across[k]};
        const float height = knots.heights[k];
        const float closer = circles.closerHeight(cell, height);
        const bool isOpen = !(std::abs(cell.height() - height) <= heightToleranceMetres);
        knots.heights[k] = isOpen ? closer : height;
        knots.isOpen[k] = isOpen ? 1 : 0;
        open += knots.isOpen[k];
    }
    return open > 0;
}

/// `TerrainSolver::solve` for each knot, from its present height.
HWY_INLINE void solveTogether(const TerrainSolver& solver, const RangeCircles& circles, Knots& knots) {
    for (int step = 0; step < TerrainSolver::mostNewtonSteps; ++step) {
        if (!stepTogether(solver, circles, knots)) return;
    }
    for (int k = 0; k < Formula::knots; ++k) {
        if (knots.isOpen[k] != 0) knots.heights[k] = solver.search(circles, knots.along[k]);
    }
}

/// Replaces the interpolated heights between steep knots by solved ones.
HWY_INLINE void solveSteepSamples(const TerrainSolver& solver, const RangeCircles& circles, const Knots& knots,
                                  std::array<float, runSamples>& heights) {
    std::array<int, runSamples> steep{};
    int count = 0;
    for (int i = 0; i < runSamples; ++i) {
        const int knot = Formula::knotBefore(i);
        steep[count] = i;
        count += Formula::isSteep(knots.heights[knot], knots.heights[knot + 1]) ? 1 : 0;
    }
    for (int first = 0; first < count; first += Formula::knots) {
        Knots samples;
        for (int k = 0; k < Formula::knots; ++k) {
            const int along = steep[std::min(first + k, count - 1)];
            samples.along[k] = static_cast<float>(along);
            samples.heights[k] = heights[along];
        }
        solveTogether(solver, circles, samples);
        for (int k = 0; k < std::min(Formula::knots, count - first); ++k)
            heights[steep[first + k]] = samples.heights[k];
    }
}

void interpolateTerrainLine(const Formula& shared, int line) {
    const Formula formula = shared;
    const Region runs = formula.layout.runsUnder(formula.out.region);
    for (int index = runs.sample; index < runs.endSample(); ++index) {
        const Formula::Run run = formula.prepare(line, index);
        Knots knots;
        for (int k = 0; k < Formula::knots; ++k) {
            knots.along[k] = static_cast<float>(k) * Formula::samplesPerKnot;
            knots.heights[k] = run.guessAt(knots.along[k]);
        }
        solveTogether(formula.solver, run.circles, knots);

        std::array<float, runSamples> heights;
#pragma GCC unroll 64
        for (int i = 0; i < runSamples; ++i) {
            const int knot = Formula::knotBefore(i);
            heights[i] = Formula::interpolate(knots.heights[knot], knots.heights[knot + 1], i);
        }
        int steepKnots = 0;
        for (int k = 0; k + 1 < Formula::knots; ++k)
            steepKnots += Formula::isSteep(knots.heights[k], knots.heights[k + 1]) ? 1 : 0;
        if (steepKnots > 0) solveSteepSamples(formula.solver, run.circles, knots, heights);

        const RunExtent wanted = run.extent.within(formula.out.region);
        std::copy_n(&heights[wanted.first - run.extent.first], wanted.end - wanted.first,
                    formula.out.pointer(line, wanted.first));
    }
}

}  // namespace burstlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace burstlens {
namespace {

HWY_EXPORT(interpolateTerrainLine);

}  // namespace

void interpolateTerrainCpu(const InterpolatedTerrainFormula& formula, Stream& stream) {
    parallelLines(formula.out.region, [&](int line) {
        stream.cancelToken().throwIfCancelled();
        HWY_DYNAMIC_DISPATCH(interpolateTerrainLine)(formula, line);
    });
}

}  // namespace burstlens
#endif
