#pragma once

#include <functional>

#include "app/data/output_file.h"
#include "app/engine/georeference.h"
#include "app/engine/raster.h"
#include "app/engine/text.h"

namespace burstlens {

class SceneGeometry;

struct GeoTiffBand {
    RasterPtr raster;
    std::string name;
    std::string unit;
};

/// Bands of one size and type. In Float32, NaN is declared as no-data.
struct GeoTiff {
    std::vector<GeoTiffBand> bands;
    Georeference georeference;
    std::vector<Fact> metadata;
    /// Sees each strip on the device as it passes, with a tile for each band.
    std::function<void(const std::vector<Tile>&)> observe;
};

/// Writes strip by strip. The caller commits the file.
void writeGeoTiff(const OutputFile& file, const GeoTiff& content, Context& context);

/// Writes Float32 bands of a scene on a north-up grid of latitude and longitude with pixels of `metres`. Each takes
/// the nearest pixel of the bands, which have `looks` pixels of the scene in one.
void writeGeocoded(const OutputFile& file, const GeoTiff& content, const SceneGeometry& geometry, Size looks,
                   double metres, Context& context);

}  // namespace burstlens
