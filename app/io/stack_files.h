#pragma once

#include <string>
#include <vector>

namespace burstlens::io {

/// Whether some datasets belong together as dates: Sentinel-1 SLCs or bursts, or at least three unwrapped
/// interferograms, or at least three complex images that are named after different days.
bool areDates(const std::vector<std::string>& paths);

/// The datasets of the stack that a folder holds, directly or in a folder each, and by day where their names give one.
/// Other files, such as a DEM, are left out. None if it holds no stack.
std::vector<std::string> datesInFolder(const std::string& folder);

/// The paths, with the dates of each folder that holds some in that folder's place.
std::vector<std::string> withDatesOfFolders(const std::vector<std::string>& paths);

}  // namespace burstlens::io
