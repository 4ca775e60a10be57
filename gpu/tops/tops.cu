#include "gpu/runtime/buffer.h"
#include "gpu/runtime/launch.cuh"
#include "gpu/tops/formulas.h"
#include "gpu/tops/terrain_formulas.h"

namespace burstlens {
namespace {

/// The only step that uses double precision. A thread prepares one run.
template <class Formula>
struct PrepareRuns {
    Formula formula;
    View<typename Formula::Run> runs;

    __device__ void operator()(int line, int run) const { runs.at(line, run) = formula.prepare(line, run); }
};

/// A row of threads finishes one run.
template <class Formula>
__global__ void finishRuns(BlockGrid grid, const __grid_constant__ Formula formula,
                           View<const typename Formula::Run> runs) {
    const int line = runs.region.line + grid.row() * pixelBlockLines + threadIdx.y;
    if (line >= runs.region.endLine()) return;
    const typename Formula::Run run = runs.at(line, runs.region.sample + grid.column());
    const RunExtent wanted = run.extent.within(formula.out.region);
    const int sample = run.extent.first + threadIdx.x;
    if (sample >= wanted.first && sample < wanted.end) formula.finish(run, line, sample);
}

template <class Formula>
void forEachRun(const Formula& formula, Stream& stream) {
    using Run = typename Formula::Run;
    const Region region = formula.layout.runsUnder(formula.out.region);
    const Buffer table(region.pixels() * sizeof(Run), stream);
    const View<Run> runs{table.data<Run>(), region, region.samples};
    forEachPixelCuda(region, PrepareRuns<Formula>{formula, runs}, stream);
    launch("a kernel over runs", finishRuns<Formula>, {divideUp(region.lines, pixelBlockLines), region.samples},
           dim3(runSamples, pixelBlockLines), stream, formula, View<const Run>(runs));
}

}  // namespace

void derampCuda(const DerampFormula<CInt16>& formula, Stream& stream) { forEachRun(formula, stream); }

void derampCuda(const DerampFormula<CFloat32>& formula, Stream& stream) { forEachRun(formula, stream); }

/// Neighbouring pixels share seven eighths of their taps, which the first-level cache serves.
void interpolateCuda(const ResampleFormula& formula, Stream& stream) { forEachRun(formula, stream); }

void interpolateTerrainCuda(const InterpolatedTerrainFormula& formula, Stream& stream) { forEachRun(formula, stream); }

BURSTLENS_PIXEL_KERNEL(TerrainFormula);
BURSTLENS_PIXEL_KERNEL(AnchorFormula);

}  // namespace burstlens
