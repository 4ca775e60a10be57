#pragma once

#include "app/model/product.h"

namespace burstlens::io {

/// The list that a folder stands for.
inline constexpr const char* burstListFileName = "bursts.json";
inline constexpr int burstListVersion = 1;

/// Two dates of bursts that are coregistered already, each with a raster for every segment of the layout.
Acquisitions makeBurstPair(const std::string& path, const SegmentLayout& layout,
                           const std::array<std::vector<RasterPtr>, 2>& dates, const Grid& grid);

/// Writes such a pair into a folder: a GeoTIFF for each burst and date, and then the list that names them. Returns the
/// list's path.
std::string writeBurstList(const std::string& folder, const Acquisitions& pair, Context& context);

}  // namespace burstlens::io
