#include "gpu/fourier/fringe_formulas.h"
#include "gpu/fourier/spectra_formulas.h"
#include "gpu/runtime/launch.cuh"

namespace burstlens {

BURSTLENS_PIXEL_KERNEL(GatherSegmentsFormula<float>);
BURSTLENS_PIXEL_KERNEL(GatherSegmentsFormula<CInt16>);
BURSTLENS_PIXEL_KERNEL(GatherSegmentsFormula<CFloat32>);
BURSTLENS_PIXEL_KERNEL(SumPowerFormula);

BURSTLENS_PIXEL_KERNEL(GatherPhaseFormula);
BURSTLENS_PIXEL_KERNEL(ColumnPeakFormula);
BURSTLENS_PIXEL_KERNEL(FringeFormula);
BURSTLENS_PIXEL_KERNEL(SpreadFormula);
BURSTLENS_PIXEL_KERNEL(CollectFormula);

}  // namespace burstlens
