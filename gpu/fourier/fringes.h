#pragma once

#include "gpu/coherence/coherence.h"

namespace burstlens {

/// Each block of this many pixels, counted from the image's corner, has one fringe.
inline constexpr Size fringeBlock{32, 64};

/// The pixels that `region` depends on, not yet cut to the image.
Region fringeSupport(Region region, Window window);

/// Coherence with each block's dominant fringe taken out of all the windows of its pixels, so that blocks leave no
/// seams. The fringe is the peak of the spectrum of the interferogram's phase. A peak that noise could give is left in,
/// since taking it out would raise the coherence of noise. The complex output gets the fringe back at its own pixel.
/// Both views are the support, cut to the image.
void coherenceWithoutFringes(PairView pair, Window window, CoherenceOutputs out, Stream& stream);

}  // namespace burstlens
