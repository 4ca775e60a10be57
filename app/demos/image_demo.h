#pragma once

#include "app/engine/picture.h"
#include "app/inspections/parameters.h"

namespace burstlens {

Parameters imageDemoParameters();

/// A drawn scene of discs, stripes and edges, and the same turned and scaled about its centre.
std::array<Picture, 2> imageDemo(const Parameters& parameters);

}  // namespace burstlens
