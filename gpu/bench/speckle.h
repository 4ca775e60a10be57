#pragma once

#include "gpu/coherence/coherence.h"
#include "gpu/runtime/buffer.h"

namespace burstlens {

struct PairTiles {
    Tile reference;
    Tile secondary;

    PairView view() const { return {reference.view, secondary.view}; }
};

struct Speckle {
    Size size;
    double coherence = 0.7;
    double phase = 0;  ///< Of m s*, in radians.
    unsigned seed = 1;
    SampleType referenceType = SampleType::CInt16;
    SampleType secondaryType = SampleType::CFloat32;
};

/// White, circular Gaussian speckle on the host, with a deviation of 100 in I and Q.
PairTiles makeSpeckle(const Speckle& recipe);

PairTiles upload(const PairTiles& pair, Stream& stream);

}  // namespace burstlens
