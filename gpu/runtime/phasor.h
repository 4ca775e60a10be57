#pragma once

#include <cmath>

#include "gpu/runtime/samples.h"

namespace burstlens {

/// exp(2πj·turns) for |turns| ≤ 1/2, within 1e-6. The series for the half angle, doubled, needs no branch.
BURSTLENS_SHARED CFloat32 unitPhasor(float turns) {
    const float x = 3.14159265F * turns;
    const float q = x * x;
    const float s =
        x * (1 + q * (-1.0F / 6 + q * (1.0F / 120 + q * (-1.0F / 5040 + q * (1.0F / 362880 - q * (1.0F / 39916800))))));
    const float c =
        1 + q * (-0.5F + q * (1.0F / 24 +
                              q * (-1.0F / 720 + q * (1.0F / 40320 + q * (-1.0F / 3628800 + q * (1.0F / 479001600))))));
    return {c * c - s * s, 2 * s * c};
}

BURSTLENS_SHARED float partOfTurn(double turns) { return static_cast<float>(turns - std::floor(turns + 0.5)); }

}  // namespace burstlens
