#include "gpu/coherence/coherence.h"

#include <cmath>
#include <numbers>

#include "gpu/coherence/formulas.h"
#include "gpu/runtime/dispatch.h"

namespace burstlens {

void checkWindow(Window window) {
    require(std::min(window.lines, window.samples) >= 1 && std::max(window.lines, window.samples) <= largestWindow,
            "each side of the window must be from 1 to 65");
}

void coherence(PairView pair, Window window, CoherenceOutputs out, Stream& stream) {
    checkWindow(window);
    require(isComplex(pair.reference.type) && isComplex(pair.secondary.type), "coherence needs complex samples");
    require(!out.magnitude || !out.complex || out.magnitude.region == out.complex.region,
            "the outputs of coherence must cover the same region");
    if (out.region().empty()) return;
    require(pair.reference.region.intersected(pair.secondary.region).contains(out.region()),
            "both images must cover the region of interest");
    BURSTLENS_DISPATCH(stream, coherence, pair, window, out);
}

double noiseCoherence(double looks) {
    // Γ(L) Γ(3/2) / Γ(L + 1/2). Γ overflows beyond 170, where the series is exact to double precision's needs.
    const double ratio = looks < 150 ? std::tgamma(looks) / std::tgamma(looks + 0.5)
                                     : (1 + 1 / (8 * looks) + 1 / (128 * looks * looks)) / std::sqrt(looks);
    return ratio * std::sqrt(std::numbers::pi) / 2;
}

}  // namespace burstlens
