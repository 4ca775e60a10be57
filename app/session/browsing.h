#pragma once

#include <string>
#include <vector>

#include "app/inspections/inspection.h"

namespace burstlens::session {

/// The datasets to look at one by one: those in a folder, or the files themselves where they are too many for a pair or
/// where `inspection` is Image. It gives none for paths that open together, such as a pair or a stack's dates.
/// Throws FileError for a folder with nothing to open.
std::vector<std::string> separateDatasets(const std::vector<std::string>& paths,
                                          const inspections::Inspection* inspection = nullptr);

/// The datasets that the paths stand for when they are asked for as a stack: each folder's dates, or else all that it
/// holds.
std::vector<std::string> datasetsOfStack(const std::vector<std::string>& paths);

}  // namespace burstlens::session
