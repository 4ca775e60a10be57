#include "gpu/interferogram/formulas.h"
#include "gpu/runtime/launch.cuh"

namespace burstlens {
namespace {

constexpr int lookThreads = 256;

constexpr int lookCellsPerBlock(Size looks) { return std::max(1, lookThreads / looks.samples); }

/// Threads sum down their own columns, which keeps the reads coalesced at any looks. Then one thread a cell sums
/// across.
template <class Formula>
__global__ void lookSumsKernel(BlockGrid grid, const __grid_constant__ Formula formula) {
    __shared__ LookSums columns[lookThreads];
    const Region cells = formula.out.region;
    const int perBlock = lookCellsPerBlock(formula.looks);
    const Region own =
        cells.intersected({cells.line + grid.row(), cells.sample + grid.column() * perBlock, 1, perBlock});
    const Region pixels = own.inPixels(formula.looks);
    const Region held = formula.held(pixels);
    LookSums sums{};
    for (int sample = pixels.sample + threadIdx.x; sample < held.endSample(); sample += lookThreads) {
        if (sample < held.sample) continue;
#pragma unroll 4
        for (int line = held.line; line < held.endLine(); ++line) addLookSums(sums, formula.termsAt(line, sample));
    }
    columns[threadIdx.x] = sums;
    __syncthreads();

    if (static_cast<int>(threadIdx.x) >= own.samples) return;
    const int width = min(formula.looks.samples, lookThreads);
    sums = {};
    for (int i = 0; i < width; ++i) addLookSums(sums, columns[threadIdx.x * width + i]);
    formula.out.at(own.line, own.sample + threadIdx.x) = sums;
}

}  // namespace

template <class Formula>
void sumLooksCuda(const Formula& formula, Stream& stream) {
    const Region cells = formula.out.region;
    launch("the looks", lookSumsKernel<Formula>,
           {cells.lines, divideUp(cells.samples, lookCellsPerBlock(formula.looks))}, lookThreads, stream, formula);
}

template void sumLooksCuda(const SumWholeLooksFormula&, Stream&);
template void sumLooksCuda(const SumResampledLooksFormula&, Stream&);
template void sumLooksCuda(const SumSwappedLooksFormula&, Stream&);
template void sumLooksCuda(const SumFloatLooksFormula&, Stream&);

}  // namespace burstlens
