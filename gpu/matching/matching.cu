#include "gpu/matching/twins.h"
#include "gpu/runtime/buffer.h"
#include "gpu/runtime/launch.cuh"

namespace burstlens {
namespace {

/// A block compares 64 queries with 64 candidates at a time. Each thread has 4 × 4 of those pairs, which gives
/// 32 arithmetic instructions for two reads of shared memory.
constexpr int tile = 64;
constexpr int own = 4;
constexpr int side = tile / own;
/// The candidates are cut into as many parts as it takes to give the card this many blocks.
constexpr int wantedBlocks = 1024;

using Slab = float[descriptorStep][tile + own];

__device__ void loadSlab(View<const float> from, int first, int value, Slab& slab) {
    for (int at = threadIdx.y * side + threadIdx.x; at < tile * descriptorStep; at += side * side) {
        const int row = at / descriptorStep;
        const int column = at % descriptorStep;
        slab[column][row] = first + row < from.region.lines ? from.at(first + row, value + column) : 0;
    }
}

__global__ void nearestKernel(BlockGrid grid, View<const float> queries, View<const float> candidates, Nearest* parts) {
    __shared__ alignas(16) Slab querySlab;
    __shared__ alignas(16) Slab candidateSlab;
    const int firstQuery = grid.row() * tile;
    Nearest nearest[own];
    for (int first = grid.column() * tile; first < candidates.region.lines; first += grid.across * tile) {
        float distance[own][own] = {};
        for (int value = 0; value < queries.region.samples; value += descriptorStep) {
            __syncthreads();
            loadSlab(queries, firstQuery, value, querySlab);
            loadSlab(candidates, first, value, candidateSlab);
            __syncthreads();
#pragma unroll 8
            for (int k = 0; k < descriptorStep; ++k) {
                for (int i = 0; i < own; ++i) {
                    for (int j = 0; j < own; ++j) {
                        const float apart =
                            querySlab[k][threadIdx.y * own + i] - candidateSlab[k][threadIdx.x * own + j];
                        distance[i][j] += apart * apart;
                    }
                }
            }
        }
        for (int j = 0; j < own; ++j) {
            const int candidate = first + threadIdx.x * own + j;
            for (int i = 0; i < own && candidate < candidates.region.lines; ++i)
                nearest[i].offer(candidate, distance[i][j]);
        }
    }
    for (int i = 0; i < own; ++i) {
        for (int lanes = side / 2; lanes > 0; lanes /= 2) {
            nearest[i].merge({__shfl_xor_sync(~0U, nearest[i].index, lanes),
                              __shfl_xor_sync(~0U, nearest[i].best, lanes),
                              __shfl_xor_sync(~0U, nearest[i].second, lanes)});
        }
        const std::int64_t query = firstQuery + threadIdx.y * own + i;
        if (threadIdx.x == 0 && query < queries.region.lines) parts[query * grid.across + grid.column()] = nearest[i];
    }
}

}  // namespace

void nearestCuda(View<const float> queries, View<const float> candidates, Nearest* out, Stream& stream) {
    const int down = divideUp(queries.region.lines, tile);
    const BlockGrid grid{down, std::min(divideUp(wantedBlocks, down), divideUp(candidates.region.lines, tile))};
    const Buffer buffer(std::int64_t{queries.region.lines} * grid.across * sizeof(Nearest), stream);
    launch("matching", nearestKernel, grid, dim3(side, side), stream, queries, candidates, buffer.data<Nearest>());
    const std::vector<Nearest> parts = download<Nearest>(buffer, stream);
    for (std::size_t at = 0; at < parts.size(); ++at) out[at / grid.across].merge(parts[at]);
}

}  // namespace burstlens
