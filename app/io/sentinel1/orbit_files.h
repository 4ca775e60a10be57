#pragma once

#include "app/geometry/swath.h"

namespace burstlens::io {

/// Gives the swath the best orbit for it among the .EOF and .EOF.zip files under a folder, or from one such file:
/// precise before restituted, and newer before older. False if none has state vectors around all bursts.
bool useOrbitFiles(const std::string& folder, const std::string& mission, Swath& swath);

}  // namespace burstlens::io
