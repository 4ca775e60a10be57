#include "gpu/display/formulas.h"
#include "gpu/runtime/launch.cuh"

namespace burstlens {
namespace {

constexpr int reduceThreads = 256;

constexpr int cellsPerBlock(Size factor) { return std::max(1, reduceThreads / factor.samples); }

/// Threads sum down their own columns, which keeps the reads coalesced at any factor. Then one thread a cell
/// sums across. No atomics, so the result repeats.
template <class T>
__global__ void reduceKernel(BlockGrid grid, View<const T> in, Quantity quantity, Size factor, View<Cell> cells) {
    __shared__ Cell columns[reduceThreads];
    const Region touched = in.region.inBlocks(factor);
    const int perBlock = cellsPerBlock(factor);
    const Region own{touched.line + grid.row(), touched.sample + grid.column() * perBlock, 1, perBlock};
    const Region pixels = own.inPixels(factor);
    const Region inside = pixels.intersected(in.region);

    Cell sum{};
    for (int sample = pixels.sample + threadIdx.x; sample < inside.endSample(); sample += reduceThreads) {
        if (sample < inside.sample) continue;
#pragma unroll 8
        for (int line = inside.line; line < inside.endLine(); ++line) add(sum, cellOf(in.at(line, sample), quantity));
    }
    columns[threadIdx.x] = sum;
    __syncthreads();

    const int cell = own.sample + threadIdx.x;
    if (threadIdx.x >= perBlock || cell >= touched.endSample()) return;
    const int width = min(factor.samples, reduceThreads);
    sum = cells.at(own.line, cell);
    for (int i = 0; i < width; ++i) add(sum, columns[threadIdx.x * width + i]);
    cells.at(own.line, cell) = sum;
}

template <class T>
void reduceTyped(View<const T> in, Quantity quantity, Size factor, View<Cell> cells, Stream& stream) {
    const Region touched = in.region.inBlocks(factor);
    launch("reduce", reduceKernel<T>, {touched.lines, divideUp(touched.samples, cellsPerBlock(factor))}, reduceThreads,
           stream, in, quantity, factor, cells);
}

}  // namespace

void reduceCuda(ConstView in, Quantity quantity, Size factor, View<Cell> cells, Stream& stream) {
    withSamples(in, [&](auto typed) { reduceTyped(typed, quantity, factor, cells, stream); });
}

BURSTLENS_PIXEL_KERNEL(ExtractFormula<float>);
BURSTLENS_PIXEL_KERNEL(ExtractFormula<CInt16>);
BURSTLENS_PIXEL_KERNEL(ExtractFormula<CFloat32>);
BURSTLENS_PIXEL_KERNEL(ExtractFormula<Cell>);
BURSTLENS_PIXEL_KERNEL(MaskedValueFormula);
BURSTLENS_PIXEL_KERNEL(MagnitudeFormula);
BURSTLENS_PIXEL_KERNEL(WidenFormula);

void paintCuda(const PaintFormula& formula, Stream& stream) { forEachPixelCuda(formula.out.region, formula, stream); }

}  // namespace burstlens
