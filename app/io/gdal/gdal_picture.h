#pragma once

#include "app/model/product.h"

class GDALDataset;

namespace burstlens::io {

/// What a viewer shows of a file: its palette expanded, its alpha or mask apart, and its red, green and blue found.
/// `bands` are all real, and `mask` is GDAL's mask for all of them, if the file has one.
Picture pictureOfBands(GDALDataset& source, const std::vector<Band>& bands, const RasterPtr& mask);

}  // namespace burstlens::io
