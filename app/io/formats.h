#pragma once

#include "app/io/dataset.h"

/// One reader for each format. Each throws FileError.
namespace burstlens {

Dataset readWithGdal(const std::string& path);
/// NISAR and OPERA products, or any HDF5 file with complex images. None for any other.
std::optional<Dataset> readHdf5(const std::string& path);
Dataset readGamma(const std::string& path, const std::string& parPath);
Dataset readDimap(const std::string& path);
Dataset readBurstList(const std::string& path);
/// A .SAFE folder or its zip.
Dataset readSentinel1(const std::string& path);

}  // namespace burstlens
