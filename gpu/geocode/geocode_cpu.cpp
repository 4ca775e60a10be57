#include "gpu/geocode/formulas.h"
#include "gpu/runtime/parallel.h"

namespace burstlens {

template <class Formula>
void forEachMapPixelCpu(const Formula& formula, Stream& stream) {
    // A pixel costs tens of nanoseconds, so that a few lines are worth a thread.
    constexpr Size block{8, 512};
    parallelBlocks(formula.out.region, block, [&](Region part) {
        stream.cancelToken().throwIfCancelled();
        const Formula local = formula;  // Lets the compiler see that no store changes it.
        const int step = local.field.step.samples;
        for (int line = part.line; line < part.endLine(); ++line) {
            for (int column = part.sample / step; column * step < part.endSample(); ++column) {
                const auto prepared = local.prepare(line, column);
                const int end = std::min(part.endSample(), (column + 1) * step);
                for (int sample = std::max(part.sample, column * step); sample < end; ++sample)
                    local.finish(prepared, line, sample);
            }
        }
    });
}

template void forEachMapPixelCpu(const MapHeightFormula&, Stream&);
template void forEachMapPixelCpu(const GeocodeFormula<float>&, Stream&);
template void forEachMapPixelCpu(const GeocodeFormula<CInt16>&, Stream&);
template void forEachMapPixelCpu(const GeocodeFormula<CFloat32>&, Stream&);

}  // namespace burstlens
