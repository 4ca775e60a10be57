#include "gpu/blur/plane_formulas.h"
#include "gpu/runtime/launch.cuh"

namespace burstlens {

BURSTLENS_PIXEL_KERNEL(PackFormula<Grey8>);
BURSTLENS_PIXEL_KERNEL(PackFormula<Grey16>);
BURSTLENS_PIXEL_KERNEL(PackFormula<Rgba8>);
BURSTLENS_PIXEL_KERNEL(PackFormula<Rgba16>);
BURSTLENS_PIXEL_KERNEL(UnpackFormula<Grey8>);
BURSTLENS_PIXEL_KERNEL(UnpackFormula<Grey16>);
BURSTLENS_PIXEL_KERNEL(UnpackFormula<Rgba8>);
BURSTLENS_PIXEL_KERNEL(UnpackFormula<Rgba16>);

BURSTLENS_PIXEL_KERNEL(PackRgba8Formula<false>);
BURSTLENS_PIXEL_KERNEL(PackRgba8Formula<true>);
BURSTLENS_PIXEL_KERNEL(UnpackRgba8Formula);

}  // namespace burstlens
