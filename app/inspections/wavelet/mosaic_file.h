#pragma once

#include "app/inspections/inspection.h"
#include "app/inspections/wavelet/decomposition.h"
#include "app/inspections/wavelet/settings.h"

/// A GeoTIFF with the nested mosaic of each plane, then the no-data masks, and in its metadata all that the inverse
/// needs.
namespace burstlens::inspections {

void writeMosaic(const io::OutputFile& file, const Decomposition& decomposition, std::vector<Fact> record,
                 Context& context);

/// Reads a mosaic of ours by its metadata, and throws FileError if a flag contradicts that. A file from elsewhere is
/// read with the settings' filter and levels, and there whole numbers mean the 5/3 unless a filter is given.
Decomposition readMosaic(const OnePicture& input, const WaveletSettings& settings, Context& context);
/// Sets the filter and the levels to those that a mosaic of ours names.
void takeMosaicSettings(const Image& file, WaveletSettings& settings);

}  // namespace burstlens::inspections
