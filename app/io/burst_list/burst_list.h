#pragma once

#include "app/engine/grid.h"
#include "app/geometry/segment_layout.h"

namespace burstlens {

/// The list that a folder stands for.
inline constexpr const char* burstListFileName = "bursts.json";
inline constexpr int burstListVersion = 1;

/// Writes a pair of bursts into a folder: a GeoTIFF for each burst and date, and then the list that names them.
/// Returns the list's path.
std::string writeBurstList(const std::string& folder, const Pair& pair, const std::optional<PixelSpacing>& spacing,
                           Context& context);

}  // namespace burstlens
