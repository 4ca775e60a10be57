#pragma once

#include "app/inspections/inspection.h"
#include "app/inspections/wavelet/decomposition.h"

/// A GeoTIFF with the nested mosaic of each plane, then the no-data masks, and in its metadata all that the inverse
/// needs.
namespace burstlens {

void writeMosaic(const OutputFile& file, const Decomposition& decomposition, std::vector<Fact> record,
                 Context& context);

/// A file from elsewhere is read with the given filter and levels. Without a filter, whole numbers mean the 5/3.
/// Throws FileError if the file says other than what is given.
Decomposition readMosaic(const Scene& scene, std::optional<WaveletFilter> filter, std::optional<int> levels,
                         Context& context);

inline constexpr int defaultWaveletLevels = 3;
std::string nameOf(WaveletFilter filter);

}  // namespace burstlens
