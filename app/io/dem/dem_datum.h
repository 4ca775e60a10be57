#pragma once

#include <string>

#include "app/io/dem/dem.h"

class GDALDataset;

/// What a DEM declares about its heights.
namespace burstlens::io {

struct VerticalDatum {
    bool isGeoid = true;
    std::string note;  ///< Why, as a clause.
};

VerticalDatum verticalDatumOf(GDALDataset& dem, DemDatum asked);

/// From the band's unit, or else the vertical coordinate system's. Throws FileError for a unit that is no length.
double metresPerHeightUnit(GDALDataset& dem, const std::string& path);

}  // namespace burstlens::io
