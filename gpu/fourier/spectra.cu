#include "gpu/fourier/block_fft.cuh"
#include "gpu/fourier/fft_twins.h"
#include "gpu/fourier/fringe_formulas.h"
#include "gpu/fourier/spectra_formulas.h"
#include "gpu/runtime/launch.cuh"

namespace burstlens {

BURSTLENS_PIXEL_KERNEL(GatherSegmentsFormula<float>);
BURSTLENS_PIXEL_KERNEL(GatherSegmentsFormula<CInt16>);
BURSTLENS_PIXEL_KERNEL(GatherSegmentsFormula<CFloat32>);
BURSTLENS_PIXEL_KERNEL(SumPowerFormula<CFloat32>);
BURSTLENS_PIXEL_KERNEL(SumPowerFormula<double>);

BURSTLENS_PIXEL_KERNEL(GatherPhaseFormula);
BURSTLENS_PIXEL_KERNEL(ColumnPeakFormula);
BURSTLENS_PIXEL_KERNEL(FringeFormula);
BURSTLENS_PIXEL_KERNEL(SpreadFormula);
BURSTLENS_PIXEL_KERNEL(CollectFormula);

namespace {

template <int Points>
__global__ void __launch_bounds__(BlockFft<Points>::blockThreads) rowsKernel(BlockGrid, CFloat32* rows, int count) {
    using Fft = BlockFft<Points>;
    __shared__ typename Fft::Exchange exchange;
    const Fft fft;
    for (int first = blockIdx.x * Fft::perBlock; first < count; first += gridDim.x * Fft::perBlock) {
        const int row = first + Fft::group();
        CFloat32* points = rows + std::int64_t{row} * Points + Fft::lane();
        CFloat32 values[pointsPerThread] = {};
        for (int i = 0; i < pointsPerThread && row < count; ++i) values[i] = points[i * Fft::threads];
        fft.transform(values, exchange);
        for (int i = 0; i < pointsPerThread && row < count; ++i) points[i * Fft::threads] = values[i];
    }
}

}  // namespace

bool transformRowsWithoutPlan(CFloat32* rows, int length, int count, Stream& stream) {
    return withBlockFftSize(length, [&](auto size) {
        using Fft = BlockFft<size.value>;
        launch("a Fourier transform", rowsKernel<size.value>, {1, std::min(1024, divideUp(count, +Fft::perBlock))},
               Fft::blockThreads, stream, rows, count);
    });
}

}  // namespace burstlens
