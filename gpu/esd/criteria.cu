#include "gpu/esd/criteria_formulas.h"
#include "gpu/runtime/launch.cuh"

namespace burstlens {

template void forEachPixelCuda(Region, const CellPhasorFormula<CInt16, CInt16>&, Stream&);
template void forEachPixelCuda(Region, const CellPhasorFormula<CInt16, CFloat32>&, Stream&);
template void forEachPixelCuda(Region, const CellPhasorFormula<CFloat32, CInt16>&, Stream&);
template void forEachPixelCuda(Region, const CellPhasorFormula<CFloat32, CFloat32>&, Stream&);
BURSTLENS_PIXEL_KERNEL(ConsistencyFormula);
BURSTLENS_PIXEL_KERNEL(SpreadCellsFormula);
BURSTLENS_PIXEL_KERNEL(BinFormula);

}  // namespace burstlens
