#include "app/inspections/raster_export.h"

#include "app/engine/file_error.h"
#include "app/engine/stage.h"
#include "app/insar/geocoding.h"
#include "app/io/output/geotiff.h"

namespace burstlens::inspections {
namespace {

io::GeoTiff onOwnGrid(const RasterExport& content) {
    io::GeoTiff tiff{.grid = content.bands.at(0).field.grid.inBlocks(content.looks), .observe = content.observe};
    for (const auto& [name, field] : content.bands)
        tiff.bands.push_back({multilooked(field.raster, field.quantity, content.looks), name, field.unit});
    return tiff;
}

/// Shows the observer the looked lines of the first band that start within each strip.
StripListener observeFirstBand(const RasterExport& content) {
    const Field& first = content.bands.at(0).field;
    const RasterPtr looked = multilooked(first.raster, first.quantity, content.looks);
    return [looked, looks = content.looks.lines, observe = content.observe](Region strip, Context& context) {
        const Region lines = looked->bounds().withLines(divideUp(strip.line, looks), divideUp(strip.endLine(), looks));
        if (!lines.empty() && !looked->isBlank(lines)) observe({looked->read(lines, context)});
    };
}

/// The map's pixels are squares of the longer side of a looked pixel.
io::GeoTiff onMap(const RasterExport& content, const io::OutputFile& file, Context& context) {
    const RadarGrid* radar = content.bands.at(0).field.grid.radar();
    if (radar == nullptr)
        throw FileError(file.path(), "--geocode needs Sentinel-1 SLC products, whose orbits place each pixel");
    const PixelSpacing spacing = radar->geometry->spacing();
    const LatLonGrid map =
        radar->geometry->mapGrid(std::max(spacing.line * content.looks.lines, spacing.sample * content.looks.samples));
    std::vector<insar::RadarBand> bands;
    for (const auto& [name, field] : content.bands) bands.push_back({field.raster, field.quantity});
    if (content.observe) bands.at(0).onStrip = observeFirstBand(content);
    insar::GeocodingPass pass = insar::planGeocodingPass(bands, radar->geometry, map, context);

    io::GeoTiff tiff{.grid = map.asGrid(), .blocks = std::move(pass.blocks)};
    for (std::size_t index = 0; index < bands.size(); ++index)
        tiff.bands.push_back({pass.maps[index], content.bands[index].name, content.bands[index].field.unit});
    return tiff;
}

}  // namespace

void exportRasters(const RasterExport& content, const Output& output, Context& context) {
    const bool needsGeocoding = content.geocode && content.bands.at(0).field.grid.map() == nullptr;
    io::GeoTiff tiff = needsGeocoding ? onMap(content, output.file, context) : onOwnGrid(content);
    tiff.metadata = output.record;
    tiff.metadata.insert(tiff.metadata.end(), content.notes.begin(), content.notes.end());
    io::writeGeoTiff(output.file, tiff, context);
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

}  // namespace burstlens::inspections
