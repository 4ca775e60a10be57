#include "gpu/interferogram/formulas.h"
#include "gpu/interferogram/goldstein_formulas.h"
#include "gpu/runtime/launch.cuh"

namespace burstlens {

BURSTLENS_PIXEL_KERNEL(LookPartFormula);
BURSTLENS_PIXEL_KERNEL(LookProductFormula);
BURSTLENS_PIXEL_KERNEL(ComplexMeanFormula);
BURSTLENS_PIXEL_KERNEL(UnitPhasorFormula);
BURSTLENS_PIXEL_KERNEL(CosineFormula);
BURSTLENS_PIXEL_KERNEL(JoinPartsFormula);
BURSTLENS_PIXEL_KERNEL(TurnPhaseFormula);
BURSTLENS_PIXEL_KERNEL(ResidueFormula);
BURSTLENS_PIXEL_KERNEL(ShadeFormula);

BURSTLENS_PIXEL_KERNEL(GatherPatchesFormula);
BURSTLENS_PIXEL_KERNEL(PatchMagnitudeFormula);
BURSTLENS_PIXEL_KERNEL(SmoothColumnFormula);
BURSTLENS_PIXEL_KERNEL(WeighColumnFormula);
BURSTLENS_PIXEL_KERNEL(AddPatchesFormula);

}  // namespace burstlens
