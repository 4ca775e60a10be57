#pragma once

#include <cmath>

#include "gpu/coherence/coherence.h"

namespace burstlens {

/// Anything closer to 1 than float sums can tell is exactly 1, so that identical images read 1 on every
/// device, and ESD's rule "c < 1" drops the same pixels.
inline constexpr float nearlyOne = 1.0F - 2e-6F;

/// What one pixel adds to a window. All zero where the pixel is not valid in both images.
struct alignas(16) Terms {
    float re;  ///< Of m s*.
    float im;
    float referencePower;
    float secondaryPower;

    BURSTLENS_SHARED bool valid() const { return referencePower > 0; }
};

BURSTLENS_SHARED Terms operator+(Terms a, Terms b) {
    return {a.re + b.re, a.im + b.im, a.referencePower + b.referencePower, a.secondaryPower + b.secondaryPower};
}

BURSTLENS_SHARED Terms termsOf(CFloat32 m, CFloat32 s) {
    const CFloat32 product = timesConjugate(m, s);
    const Terms terms{product.re, product.im, power(m), power(s)};
    const bool valid = isValidPower(terms.referencePower) && isValidPower(terms.secondaryPower);
    return valid ? terms : Terms{};
}

BURSTLENS_SHARED float inverseRoot(float value) {
#ifdef __CUDA_ARCH__
    return rsqrtf(value);
#else
    return 1.0F / std::sqrt(value);
#endif
}

/// The powers are rooted apart, because their product can overflow.
BURSTLENS_SHARED CFloat32 complexCoherence(Terms sums) {
    const float scale = inverseRoot(sums.referencePower) * inverseRoot(sums.secondaryPower);
    // Adding 0 turns −0 into 0, whose sign would otherwise depend on lines beyond the window.
    return {sums.re * scale + 0.0F, sums.im * scale + 0.0F};
}

BURSTLENS_SHARED float coherenceMagnitude(CFloat32 gamma) {
    const float magnitude = std::sqrt(power(gamma));
    return magnitude >= nearlyOne ? 1.0F : magnitude;
}

void coherenceCpu(PairView pair, Window window, CoherenceOutputs out, Stream& stream);
void coherenceCuda(PairView pair, Window window, CoherenceOutputs out, Stream& stream);

}  // namespace burstlens
