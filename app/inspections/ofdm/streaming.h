#pragma once

#include "app/inspections/ofdm/tuning.h"
#include "app/io/output/output_file.h"

namespace burstlens::inspections {

/// Some subframes' grid: a line for each symbol, with 0 Hz at sample N/2.
RasterPtr gridRaster(const Tuning& tuning, int first, int count);

/// Takes every subframe through the device, into the file's own sample type, and writes them if there is an output.
/// Returns how many values of I or Q saturate, which is remembered.
std::int64_t transformAll(const Recording& recording, const Tuning& tuning, const io::OutputFile* output,
                          Context& context);

/// How many values saturated in the file that this tuning was written to, or 0 if it has not been written.
std::int64_t countClippedInFile(const Tuning& tuning, Context& context);

}  // namespace burstlens::inspections
