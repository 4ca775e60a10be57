#pragma once

#include "app/engine/context.h"
#include "app/engine/picture.h"
#include "app/inspections/raster_export.h"

namespace burstlens::inspections {

/// A layer's values, with its looks and its mask applied.
Picture valuesOf(const Layer& layer);

/// The same as fields that can be averaged further, so that a phase is still complex.
std::vector<ExportedBand> bandsOf(const Layer& layer);

/// The values under a pixel of the layer, whatever its mask hides: one, or a colour picture's three. NaN is no-data.
std::vector<float> valuesAt(const Layer& layer, int line, int sample, Context& context);

/// From black to white: the picture's range if it has one, with unknown bits counted from its values. Else from the
/// least to the most of its shown bands. Never empty.
Range fullRangeOf(const Picture& picture, Context& context);

/// `after` minus `before`, with a phase wrapped. None unless their values lie on one grid.
std::optional<Layer> differenceLayer(const Layer& after, const Layer& before);

}  // namespace burstlens::inspections
