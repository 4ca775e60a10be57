#pragma once

#include "app/engine/picture.h"
#include "gpu/blur/planes.h"

namespace burstlens::inspections {

/// Blurs every band, with the rounding of the picture's own type. Holes neither spread nor darken their neighbours.
Picture blurred(const Picture& picture, BlurOptions options);

}  // namespace burstlens::inspections
