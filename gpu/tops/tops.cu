#include "gpu/runtime/launch.cuh"
#include "gpu/tops/formulas.h"

namespace burstlens {

void derampCuda(const DerampFormula<CInt16>& formula, Stream& stream) {
    forEachPixelCuda(formula.out.region, formula, stream);
}

void derampCuda(const DerampFormula<CFloat32>& formula, Stream& stream) {
    forEachPixelCuda(formula.out.region, formula, stream);
}

/// Neighbouring pixels share seven eighths of their taps, which the first-level cache serves.
void interpolateCuda(const ResampleFormula& formula, Stream& stream) {
    forEachPixelCuda(formula.out.region, formula, stream);
}

BURSTLENS_PIXEL_KERNEL(TerrainFormula);

}  // namespace burstlens
