#pragma once

#include <cmath>

#include "gpu/wavelet/levels.h"

namespace burstlens {

BURSTLENS_SHARED float shrinkValue(float value, const Shrinkage& how) {
    const float kept = how.gain * (how.soft ? value - std::copysign(how.threshold, value) : value);
    return std::abs(value) <= how.threshold ? 0 : how.rounds ? std::rint(kept) : kept;
}

struct ShrinkFormula {
    View<const float> in;
    Shrinkage how;
    View<float> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        out.at(line, sample) = shrinkValue(in.at(line, sample), how);
    }
};

}  // namespace burstlens
