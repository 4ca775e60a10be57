#pragma once

#include "app/session/open_data.h"

namespace burstlens {

/// Fills in a scene whose datasets are all Sentinel-1 products.
void useSentinel1(Scene& scene);

/// The chosen image of a GRD, stripmap or wave-mode product. "WV2" is that swath's first image, and "WV2-004" a
/// certain one. Throws a FileError that lists them.
const Swath& chosenImage(const Sentinel1Product& product, const Selection& selection);

}  // namespace burstlens
