#pragma once

#include <string>
#include <vector>

namespace burstlens::qa {

/// Recognises files wherever they are moved or copied, by their sizes and up to a megabyte from across each. A folder
/// counts as the files directly in it, such as a product's manifest. It is empty if a path is not there.
std::string fingerprintFiles(const std::vector<std::string>& paths);

}  // namespace burstlens::qa
