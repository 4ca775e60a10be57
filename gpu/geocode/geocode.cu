#include "gpu/geocode/formulas.h"
#include "gpu/runtime/launch.cuh"

namespace burstlens {

/// A thread for each map pixel. Neighbouring threads read the same nodes and neighbouring radar pixels, which the
/// caches serve.
template <class Formula>
void forEachMapPixelCuda(const Formula& formula, Stream& stream) {
    forEachPixelCuda(formula.out.region, formula, stream);
}

template void forEachMapPixelCuda(const MapHeightFormula&, Stream&);
template void forEachMapPixelCuda(const GeocodeFormula<float>&, Stream&);
template void forEachMapPixelCuda(const GeocodeFormula<CInt16>&, Stream&);
template void forEachMapPixelCuda(const GeocodeFormula<CFloat32>&, Stream&);

}  // namespace burstlens
