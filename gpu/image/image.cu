#include "gpu/image/formulas.h"
#include "gpu/runtime/buffer.h"
#include "gpu/runtime/launch.cuh"

namespace burstlens {
namespace {

constexpr int lanesPerWarp = 32;
constexpr int linesPerBlock = 4;

/// A warp sums one line, in an order that is always the same.
__global__ void momentsKernel(BlockGrid grid, View<const float> values, Moments* lines) {
    const int index = grid.row() * linesPerBlock + threadIdx.y;
    if (index >= values.region.lines) return;
    Moments sum;
#pragma unroll 8
    for (int sample = threadIdx.x; sample < values.region.samples; sample += lanesPerWarp) {
        const float value = values.data[index * values.pitch + sample];
        if (isFinite(value)) sum.add({1, value == 0, value, static_cast<double>(value) * value, value, value});
    }
    for (int lanes = lanesPerWarp / 2; lanes > 0; lanes /= 2) {
        const auto other = [lanes](auto own) { return __shfl_down_sync(~0U, own, lanes); };
        sum.add({other(sum.count), other(sum.zeros), other(sum.sum), other(sum.squares), other(sum.least),
                 other(sum.most)});
    }
    if (threadIdx.x == 0) lines[index] = sum;
}

}  // namespace

void lineMomentsCuda(View<const float> values, Moments* lines, Stream& stream) {
    const Buffer buffer(values.region.lines * std::int64_t{sizeof(Moments)}, stream);
    launch("the moments", momentsKernel, {divideUp(values.region.lines, linesPerBlock), 1},
           dim3(lanesPerWarp, linesPerBlock), stream, values, buffer.data<Moments>());
    copyBytes(buffer.data(), lines, buffer.bytes(), stream);
    stream.synchronize();
}

BURSTLENS_PIXEL_KERNEL(MixFormula<1>);
BURSTLENS_PIXEL_KERNEL(MixFormula<2>);
BURSTLENS_PIXEL_KERNEL(MixFormula<3>);
BURSTLENS_PIXEL_KERNEL(LookUpFormula);
BURSTLENS_PIXEL_KERNEL(WarpFormula);
BURSTLENS_PIXEL_KERNEL(PolygonFormula);

}  // namespace burstlens
