#pragma once

#include <cmath>

#include "gpu/wavelet/levels.h"

namespace burstlens {

template <class From, class To>
struct ConvertFormula {
    View<const From> in;
    View<To> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        out.at(line, sample) = static_cast<To>(in.at(line, sample));
    }
};

using ToWholeFormula = ConvertFormula<float, std::int32_t>;
using FromWholeFormula = ConvertFormula<std::int32_t, float>;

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
