#pragma once

#include "app/inspections/wavelet/decomposition.h"

/// Red, green and blue mostly say the same. As their sum and two differences, nearly all of a picture lies in one
/// plane. The change is a rotation, so white noise stays white and an error keeps its size.
namespace burstlens::inspections {

/// These leave all but the 9/7 of a picture in red, green and blue as it is.
Decomposition toOpponentColours(const Decomposition& primaries);
Decomposition toPrimaries(const Decomposition& opponents);

}  // namespace burstlens::inspections
