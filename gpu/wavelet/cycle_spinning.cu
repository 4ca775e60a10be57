#include "gpu/runtime/launch.cuh"
#include "gpu/wavelet/cycle_spinning_formulas.h"

namespace burstlens {

BURSTLENS_PIXEL_KERNEL(MirroredShiftFormula<float>);
BURSTLENS_PIXEL_KERNEL(MirroredShiftFormula<std::int32_t>);
BURSTLENS_PIXEL_KERNEL(ShrinkInPlaceFormula<float>);
BURSTLENS_PIXEL_KERNEL(ShrinkInPlaceFormula<std::int32_t>);
BURSTLENS_PIXEL_KERNEL(AddCopyFormula<float>);
BURSTLENS_PIXEL_KERNEL(AddCopyFormula<std::int32_t>);

}  // namespace burstlens
