#pragma once

#include <functional>
#include <vector>

#include "app/inspections/inspection.h"

namespace burstlens::inspections {

struct ExportedBand {
    std::string name;
    Field field;
    float scale = 1;  ///< Multiplies the field's quantity.
};

/// Bands on one grid.
struct RasterExport {
    std::vector<ExportedBand> bands;
    Size looks{1, 1};
    bool geocode = false;     ///< The output may ask for that too.
    std::vector<Fact> notes;  ///< Recorded beside the parameters.
    /// Sees each strip of the looked bands on their own grid. A geocoded export shows it the first band alone.
    std::function<void(const std::vector<Tile>&)> observe;
};

/// Writes a GeoTIFF with the bands' georeferencing, or on a map.
void exportRasters(const RasterExport& content, const Output& output, Context& context);

std::vector<ExportedBand> bandsOf(const Picture& picture);

/// In the picture's own type and grid, or as a Float32 GeoTIFF if the output asks for a map.
void exportPicture(const Picture& picture, const Output& output, Context& context);

Parameter geocodeParameter();
/// Says why --geocode changes nothing for this data, or nothing.
std::string whyGeocodeIsUnused(const Input& input);

}  // namespace burstlens::inspections
