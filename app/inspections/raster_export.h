#pragma once

#include <functional>
#include <vector>

#include "app/inspections/inspection.h"

namespace burstlens::inspections {

struct ExportedBand {
    std::string name;
    Field field;
};

/// Bands on one grid.
struct RasterExport {
    std::vector<ExportedBand> bands;
    Size looks{1, 1};
    bool geocode = false;
    std::vector<Fact> notes;  ///< Recorded beside the parameters.
    /// Sees each strip of the looked bands on their own grid. A geocoded export shows it the first band alone.
    std::function<void(const std::vector<Tile>&)> observe;
};

/// Writes a GeoTIFF with the bands' georeferencing, or on a map.
void exportRasters(const RasterExport& content, const Output& output, Context& context);

Parameter geocodeParameter();
/// Says why --geocode changes nothing for this data, or nothing.
std::string whyGeocodeIsUnused(const Input& input);

}  // namespace burstlens::inspections
