#pragma once

#include <string>
#include <vector>

class GDALDataset;

/// The files on disk behind GDAL's names.
namespace burstlens::io {

/// Every file that a dataset reads: its sidecars, the archives that hold it, and the sources of a VRT at any depth.
std::vector<std::string> filesBehind(GDALDataset& dataset);

/// Throws FileError if the file, or one named like its sidecar, is a pipe or a device. GDAL would wait on it for ever.
void refuseSpecialFiles(const std::string& name, const std::string& shownAs);

}  // namespace burstlens::io
