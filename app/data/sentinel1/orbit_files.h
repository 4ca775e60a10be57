#pragma once

#include "app/sar/swath.h"

namespace burstlens {

/// Gives the swath the best orbit for it among the .EOF files in a folder, or from one such file: precise before
/// restituted, and newer before older. Returns that file's path, or nothing if none has state vectors around all
/// bursts.
std::optional<std::string> useOrbitFiles(const std::string& folder, const std::string& mission, Swath& swath);

}  // namespace burstlens
