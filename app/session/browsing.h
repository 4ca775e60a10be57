#pragma once

#include <string>
#include <vector>

#include "app/inspections/inspection.h"

namespace burstlens::session {

/// The datasets to look at one by one: those in a folder, or the files themselves where they are too many for a pair or
/// where `inspection` is Image. It gives none for paths that open together, such as a pair or Sentinel-1 slices.
/// Throws FileError for a folder with nothing to open.
std::vector<std::string> separateDatasets(const std::vector<std::string>& paths,
                                          const inspections::Inspection* inspection = nullptr);

}  // namespace burstlens::session
