#include "app/inspections/raster_export.h"

#include "app/engine/file_error.h"
#include "app/engine/stage.h"
#include "app/insar/geocoding.h"
#include "app/io/output/geotiff.h"

namespace burstlens {
namespace {

GeoTiff onOwnGrid(const RasterExport& content) {
    GeoTiff tiff{.grid = content.bands.at(0).field.grid.inBlocks(content.looks)};
    if (!content.geocode) tiff.observe = content.observe;
    for (const auto& [name, field] : content.bands)
        tiff.bands.push_back({multilooked(field.raster, field.quantity, content.looks), name, field.unit});
    return tiff;
}

}  // namespace

void exportRasters(const RasterExport& content, const Output& output, Context& context) {
    GeoTiff tiff = onOwnGrid(content);
    tiff.metadata = output.record;
    tiff.metadata.insert(tiff.metadata.end(), content.notes.begin(), content.notes.end());
    writeGeoTiff(output.file, tiff, context);
}

Parameter geocodeParameter() {
    return {.name = "geocode",
            .label = "Geocode",
            .help = "Write the GeoTIFF north-up in latitude and longitude (Sentinel-1 products)",
            .inForm = false};
}

std::string whyGeocodeIsUnused(const Input& input) {
    const bool isOnMap = input.stack() != nullptr && input.stack()->grid.map() != nullptr;
    return isOnMap ? ": the images are on a map grid already, which the output keeps" : "";
}

}  // namespace burstlens
