#pragma once

#include "app/io/reader.h"

namespace burstlens::io {

/// Opens any raster that GDAL reads. Throws FileError.
Product openWithGdal(const std::string& path);

/// The raster that an ENVI header or ISCE's XML describes. Any other path stays as it is. Throws FileError.
std::string rasterFileOf(const std::string& path);

/// Those of all the raster formats that this GDAL has, with their dots.
std::vector<std::string> gdalExtensions();

}  // namespace burstlens::io
