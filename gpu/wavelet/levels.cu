#include "gpu/runtime/launch.cuh"
#include "gpu/wavelet/level_formulas.h"

namespace burstlens {

BURSTLENS_PIXEL_KERNEL(ShrinkFormula);

}  // namespace burstlens
