#pragma once

#include "app/io/reader.h"

namespace burstlens::io {

/// Opens any raster that GDAL reads. Throws FileError.
Product openWithGdal(const std::string& path);

/// The raster that an ENVI header or ISCE's XML describes. Any other path stays as it is. Throws FileError.
std::string rasterFileOf(const std::string& path);

}  // namespace burstlens::io
