#include "gpu/runtime/launch.cuh"
#include "gpu/wavelet/cycle_spinning_formulas.h"

namespace burstlens {

BURSTLENS_PIXEL_KERNEL(MirroredCopyFormula);

}  // namespace burstlens
