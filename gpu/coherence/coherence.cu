#include "gpu/coherence/window_tile.cuh"
#include "gpu/runtime/launch.cuh"

namespace burstlens {
namespace {

/// Stores a lane's run as 16-byte vectors where it lies whole and aligned in the view.
template <class T>
__device__ __forceinline__ void storeRun(View<T> out, int line, int sample, const T (&values)[runLength]) {
    T* first = out.pointer(line, sample);
    const bool whole = sample >= out.region.sample && sample + runLength <= out.region.endSample();
    if (whole && reinterpret_cast<std::uintptr_t>(first) % sizeof(float4) == 0) {
        const auto* parts = reinterpret_cast<const float*>(values);
#pragma unroll
        for (int i = 0; i < static_cast<int>(sizeof(values) / sizeof(float)); i += 4) {
            __stcs(reinterpret_cast<float4*>(first) + i / 4, {parts[i], parts[i + 1], parts[i + 2], parts[i + 3]});
        }
        return;
    }
#pragma unroll
    for (int k = 0; k < runLength; ++k) {
        if (out.region.contains(line, sample + k)) first[k] = values[k];
    }
}

template <class Pair>
__global__ void __launch_bounds__(tileThreads, 4)
    coherenceKernel(BlockGrid grid, const __grid_constant__ Pair pair, Window window, CoherenceOutputs out) {
    __shared__ TileMemory memory;
    const Region region = out.region();
    const int samples = tileSamples(window);
    const int top = runStart(region.line) + grid.row() * runLength;
    const int left = runStart(region.sample) + grid.column() * samples;
    const WindowRun run = sumTile(pair, window, top, left, samples, memory);

    const int line = top + threadIdx.x / 32;
    const int offset = threadIdx.x % 32 * runLength;
    if (offset >= samples || line < region.line || line >= region.endLine()) return;
    CFloat32 gamma[runLength];
    float magnitude[runLength];
#pragma unroll
    for (int k = 0; k < runLength; ++k) {
        gamma[k] = complexCoherence(run.sums[k]);
        magnitude[k] = (run.valid >> k) & 1U ? coherenceMagnitude(gamma[k]) : noData;
    }
    if (out.magnitude) storeRun(out.magnitude, line, left + offset, magnitude);
    if (!out.complex) return;
#pragma unroll
    for (int k = 0; k < runLength; ++k) gamma[k] = (run.valid >> k) & 1U ? gamma[k] : CFloat32{};
    storeRun(out.complex, line, left + offset, gamma);
}

}  // namespace

void coherenceCuda(PairView pair, Window window, CoherenceOutputs out, Stream& stream) {
    const Region region = out.region();
    const BlockGrid grid{divideUp(region.endLine() - runStart(region.line), runLength),
                         divideUp(region.endSample() - runStart(region.sample), tileSamples(window))};
    withComplex(pair.reference, [&](auto reference) {
        withComplex(pair.secondary, [&](auto secondary) {
            TypedPair typed(reference, secondary);
            launch("coherence", coherenceKernel<decltype(typed)>, grid, tileThreads, stream, typed, window, out);
        });
    });
}

}  // namespace burstlens
