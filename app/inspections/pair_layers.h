#pragma once

#include "app/engine/layer.h"
#include "app/geometry/segment_layout.h"
#include "gpu/coherence/coherence.h"

/// The rasters and layers of a pair that several inspections show.
namespace burstlens {

enum class CoherencePart { Magnitude, Complex };

/// Computed burst by burst, with the secondary shifted by `shiftLines`, and then joined.
RasterPtr coherenceMosaic(const Pair& pair, double shiftLines, Window window, CoherencePart part,
                          bool removesFringes = false);
RasterPtr secondaryMosaic(const Pair& pair, double shiftLines);

Layer coherenceLayer(std::string id, std::string title, RasterPtr coherence);
Layer phaseLayer(std::string id, std::string title, RasterPtr complex);
Layer amplitudeLayer(std::string id, std::string title, RasterPtr complex);

}  // namespace burstlens
