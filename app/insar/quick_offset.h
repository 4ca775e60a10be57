#pragma once

#include <optional>

#include "app/engine/raster.h"
#include "gpu/tops/tops.h"

namespace burstlens::insar {

/// Where the secondary's ground lies, less where the reference's does, from the amplitudes in the middle of two images
/// of one size. It is good to a few tenths of a pixel, and reaches about 700 pixels. None if they do not correlate.
std::optional<Position> quickOffset(const RasterPtr& reference, const RasterPtr& secondary, Context& context);

/// The same from the reduced amplitudes of two whole images of any sizes, real or complex. It is good to about a
/// thousandth of their size.
std::optional<Position> coarseOffset(const RasterPtr& reference, const RasterPtr& secondary, Context& context);

}  // namespace burstlens::insar
