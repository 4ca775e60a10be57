#pragma once

#include "app/inspections/scene/scene.h"

namespace burstlens {

/// Fills in a scene whose datasets are all Sentinel-1 products.
void useSentinel1(Scene& scene);

}  // namespace burstlens
