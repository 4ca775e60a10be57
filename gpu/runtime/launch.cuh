#pragma once

#include <cuda_runtime.h>

#include "gpu/runtime/cuda_api.h"
#include "gpu/runtime/pixelwise.h"
#include "gpu/runtime/stream.h"

namespace burstlens {

/// A grid of blocks, flattened so that neither side is bound by CUDA's 65,535 rows.
struct BlockGrid {
    int down;
    int across;

    __device__ int row() const { return static_cast<int>(blockIdx.x / across); }
    __device__ int column() const { return static_cast<int>(blockIdx.x % across); }
};

/// `first + lines * pitch` in one instruction, for a constant number of lines. The compiler's own takes two or more.
template <class T>
__device__ __forceinline__ T* linesOn(T* first, int lines, std::int64_t pitch) {
    T* moved = first;
    if (lines != 0)
        asm("mad.wide.s32 %0, %1, %2, %3;"
            : "=l"(moved)
            : "r"(static_cast<int>(pitch)), "r"(lines * static_cast<int>(sizeof(T))), "l"(first));
    return moved;
}

/// Launches `kernel(grid, arguments...)`.
template <class Kernel, class... Arguments>
void launch(const char* name, Kernel kernel, BlockGrid grid, dim3 threads, Stream& stream, Arguments... arguments) {
    const auto blocks = static_cast<unsigned>(grid.down) * static_cast<unsigned>(grid.across);
    if (blocks == 0) return;
    kernel<<<blocks, threads, 0, static_cast<cudaStream_t>(stream.handle().get())>>>(grid, arguments...);
    cuda_api::checkLaunch(name);
}

/// Two warps wide for long memory runs, and four lines deep for formulas that read their neighbours.
inline constexpr int pixelBlockSamples = 64;
inline constexpr int pixelBlockLines = 4;

template <class Formula>
__global__ void pixelKernel(BlockGrid grid, Region region, const __grid_constant__ Formula formula) {
    const int line = region.line + grid.row() * pixelBlockLines + threadIdx.y;
    const int sample = region.sample + grid.column() * pixelBlockSamples + threadIdx.x;
    if (line < region.endLine() && sample < region.endSample()) formula(line, sample);
}

template <class Formula>
void forEachPixelCuda(Region region, const Formula& formula, Stream& stream) {
    const BlockGrid grid{divideUp(region.lines, pixelBlockLines), divideUp(region.samples, pixelBlockSamples)};
    launch("a per-pixel kernel", pixelKernel<Formula>, grid, dim3(pixelBlockSamples, pixelBlockLines), stream, region,
           formula);
}

#define BURSTLENS_PIXEL_KERNEL(Formula) template void forEachPixelCuda(Region, const Formula&, Stream&)

}  // namespace burstlens
