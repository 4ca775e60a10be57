#pragma once

#include "gpu/wavelet/formulas.h"
#include "gpu/wavelet/level_formulas.h"

namespace burstlens {

/// Copies a region, and mirrors it into what lies beyond it.
struct MirroredCopyFormula {
    View<const float> in;
    Region region;
    View<float> copy;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        copy.at(line, sample) = in.at(region.line + mirrored(line - region.line, region.lines),
                                      region.sample + mirrored(sample - region.sample, region.samples));
    }
};

}  // namespace burstlens
