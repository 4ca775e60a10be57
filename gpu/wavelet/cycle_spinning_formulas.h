#pragma once

#include "gpu/wavelet/formulas.h"
#include "gpu/wavelet/level_formulas.h"

/// `T` is the transform's own type. A copy has the coordinates of the shifted image.
namespace burstlens {

template <class T>
struct MirroredShiftFormula {
    View<const float> in;
    int shift;
    Size image;
    View<T> copy;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        copy.at(line, sample) =
            static_cast<T>(in.at(mirrored(line - shift, image.lines), mirrored(sample - shift, image.samples)));
    }
};

template <class T>
struct ShrinkInPlaceFormula {
    View<T> band;
    Shrinkage how;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        band.at(line, sample) = static_cast<T>(shrinkValue(static_cast<float>(band.at(line, sample)), how));
    }
};

/// The unshifted copy starts the sum.
template <class T>
struct AddCopyFormula {
    View<const T> copy;
    int shift;
    float weight;
    View<float> out;

    BURSTLENS_SHARED void operator()(int line, int sample) const {
        const float share = weight * static_cast<float>(copy.at(line + shift, sample + shift));
        out.at(line, sample) = shift == 0 ? share : out.at(line, sample) + share;
    }
};

}  // namespace burstlens
