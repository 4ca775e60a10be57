#include "gpu/offsets/formulas.h"
#include "gpu/runtime/launch.cuh"

namespace burstlens {

BURSTLENS_PIXEL_KERNEL(GatherWindowsFormula);
BURSTLENS_PIXEL_KERNEL(NeighbourSumsFormula);
BURSTLENS_PIXEL_KERNEL(PadSpectrumFormula);
BURSTLENS_PIXEL_KERNEL(FineAmplitudeFormula);
BURSTLENS_PIXEL_KERNEL(AmplitudeSumsFormula);
BURSTLENS_PIXEL_KERNEL(StandardiseFormula);
BURSTLENS_PIXEL_KERNEL(SumDownFormula);
BURSTLENS_PIXEL_KERNEL(CrossSpectrumFormula);
BURSTLENS_PIXEL_KERNEL(CoefficientsFormula);
BURSTLENS_PIXEL_KERNEL(CarryFormula);
BURSTLENS_PIXEL_KERNEL(TakeCarriedFormula);

}  // namespace burstlens
