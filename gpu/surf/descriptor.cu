#include "gpu/runtime/launch.cuh"
#include "gpu/surf/descriptor_formulas.h"

namespace burstlens {
namespace {

/// A warp takes one keypoint, so nothing waits for the block.
constexpr int warp = 32;
constexpr int keypointsPerBlock = 4;

union Scratch {
    AngleVotes votes;
    float patch[patchSide * patchSide][2];
};

template <class Sum>
__device__ float orientationOf(const HaarSampler<Sum>& sampler, const SurfWeights& weights, AngleVotes& votes) {
    for (int bin = threadIdx.x; bin < angleBins; bin += warp) votes.x[bin] = votes.y[bin] = 0;
    __syncwarp();
    for (int index = threadIdx.x; index < orientationSide * orientationSide; index += warp) {
        int x = 0;
        int y = 0;
        if (const int bin = sampler.vote(index, weights, x, y); bin >= 0) {
            atomicAdd(&votes.x[bin], x);
            atomicAdd(&votes.y[bin], y);
        }
    }
    __syncwarp();
    // The length above the bin, so that one maximum finds the longest sum and, among equals, the first.
    unsigned long long best = 0;
    for (int bin = threadIdx.x; bin < angleBins; bin += warp) {
        const Gradient sum = votes.sector(bin);
        best = max(best, static_cast<unsigned long long>(__float_as_uint(sum.x * sum.x + sum.y * sum.y)) << 32 |
                             (angleBins - 1 - bin));
    }
    for (int lanes = warp / 2; lanes > 0; lanes /= 2) best = max(best, __shfl_xor_sync(~0U, best, lanes));
    const Gradient sum = votes.sector(angleBins - 1 - static_cast<int>(best & 255));
    __syncwarp();
    return degreesOf(sum.x, sum.y);
}

template <class Sum>
__global__ void describeKernel(BlockGrid grid, const __grid_constant__ DescribeJob<Sum> job) {
    __shared__ Scratch scratches[keypointsPerBlock];
    Scratch& scratch = scratches[threadIdx.y];
    const int index = grid.row() * keypointsPerBlock + threadIdx.y;
    if (index >= job.count) return;
    const Keypoint keypoint = job.keypoints[index];
    const HaarSampler<Sum> sampler(job.sums, keypoint);
    const float angle = job.orient ? orientationOf(sampler, job.weights, scratch.votes) : keypoint.angle;
    if (threadIdx.x == 0) job.keypoints[index].angle = angle;
    if (!job.descriptors) return;

    const Gradient axis = axisOf(angle);
    // Neighbouring lanes take the patch's direction that is nearer to a line of the image, and share its memory.
    const bool steep = std::abs(axis.y) > std::abs(axis.x);
#pragma unroll 3
    for (int at = threadIdx.x; at < patchSide * patchSide; at += warp) {
        const int row = steep ? at % patchSide : at / patchSide;
        const int column = steep ? at / patchSide : at % patchSide;
        const Gradient sample = sampler.patchSample(row, column, axis);
        scratch.patch[row * patchSide + column][0] = sample.x;
        scratch.patch[row * patchSide + column][1] = sample.y;
    }
    __syncwarp();

    // A lane sums one axis of one cell.
    const int cell = threadIdx.x / 2;
    const int own = threadIdx.x % 2;
    const auto* samples = &scratch.patch[(cell / 4 * patchSide + cell % 4) * cellPitch];
    float sums[4] = {};
    for (int i = 0; i < cellSide; ++i) {
        for (int j = 0; j < cellSide; ++j) {
            float terms[4];
            termsOf(samples[i * patchSide + j][own] * (job.weights.sample[i] * job.weights.sample[j]),
                    samples[i * patchSide + j][1 - own], terms);
            for (int k = 0; k < 4; ++k) sums[k] += terms[k];
        }
    }
    const int kept = job.descriptors.region.samples / warp;
    float squares = 0;
    for (int k = 0; k < 4; ++k) {
        if (kept == 2) sums[k] = k < 2 ? sums[k] + sums[(k + 2) % 4] : 0;
        sums[k] *= job.weights.cell[cell / 4] * job.weights.cell[cell % 4];
        squares += sums[k] * sums[k];
    }
    for (int lanes = warp / 2; lanes > 0; lanes /= 2) squares += __shfl_xor_sync(~0U, squares, lanes);
    const float scale = squares > 0 ? rsqrtf(squares) : 0;
    for (int k = 0; k < 4; ++k) {
        if (k < kept) job.descriptors.at(index, threadIdx.x * kept + k) = sums[k] * scale;
    }
}

}  // namespace

template <class Sum>
void describeCuda(const DescribeJob<Sum>& job, Stream& stream) {
    launch("SURF's descriptors", describeKernel<Sum>, {divideUp(job.count, keypointsPerBlock), 1},
           dim3(warp, keypointsPerBlock), stream, job);
}

template void describeCuda(const DescribeJob<std::uint32_t>&, Stream&);
template void describeCuda(const DescribeJob<std::uint64_t>&, Stream&);

}  // namespace burstlens
