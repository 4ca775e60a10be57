#pragma once

#include <functional>

#include "app/engine/picture.h"
#include "app/engine/text.h"
#include "app/io/output/output_file.h"

namespace burstlens::io {

enum class BandRole { Plain, Red, Green, Blue, Alpha };

struct GeoTiffBand {
    RasterPtr raster;
    std::string name;
    std::string unit;
    BandRole role = BandRole::Plain;
};

/// Bands of one size and type. In Float32, NaN is declared as no-data.
struct GeoTiff {
    std::vector<GeoTiffBand> bands;
    Grid grid;
    std::vector<Fact> metadata;
    /// Sees each strip on the device as it passes, with a tile for each band.
    std::function<void(const std::vector<Tile>&)> observe;
    /// For real bands. Those that are stored as whole numbers hold no NaN, and may declare a no-data value.
    StoredType storedAs = StoredType::Float32;
    std::optional<float> noData;
    /// Declared for each band but alpha: value = stored · scale + offset.
    double scale = 1;
    double offset = 0;
    /// The regions to write and their order, where strips from top to bottom would be slow. The rest is no-data.
    std::optional<std::vector<Region>> blocks;

    /// Compresses the file and gives it overviews, as a map for a GIS should have. The bands must be Float32.
    bool isForGis = false;
};

/// Writes strip by strip. The caller commits the file.
void writeGeoTiff(const OutputFile& file, const GeoTiff& content, Context& context);

}  // namespace burstlens::io
