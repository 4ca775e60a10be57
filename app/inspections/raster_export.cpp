#include "app/inspections/raster_export.h"

#include "app/engine/cyclic_stages.h"
#include "app/engine/file_error.h"
#include "app/engine/image_stages.h"
#include "app/engine/stage.h"
#include "app/geometry/places.h"
#include "app/insar/geocoding.h"
#include "app/io/gdal/map_sheet.h"
#include "app/io/output/geotiff.h"
#include "app/io/output/picture_file.h"

namespace burstlens::inspections {
namespace {

io::GeoTiffBand scaledBand(const ExportedBand& band, const RasterPtr& values) {
    return {band.scale == 1 ? values : mixed({values}, {.weights = {band.scale}}), band.name, band.field.unit};
}

io::GeoTiff onOwnGrid(const RasterExport& content) {
    io::GeoTiff tiff{.grid = content.bands.at(0).field.grid.inBlocks(content.looks), .observe = content.observe};
    for (const ExportedBand& band : content.bands)
        tiff.bands.push_back(scaledBand(band, multilooked(band.field.raster, band.field.quantity, content.looks)));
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

io::GeoTiff onMap(const RasterExport& content, io::MapRequest request, const io::OutputFile& file, Context& context) {
    const Field& first = content.bands.at(0).field;
    if (!first.grid.find || !first.grid.spacing)
        throw FileError(file.path(),
                        "--geocode needs data that lies on the Earth: Sentinel-1 products, whose orbits place each "
                        "pixel, or a georeferenced raster");
    const PixelSpacing spacing = *first.grid.spacing;
    if (request.metres == 0)
        request.metres = std::max(spacing.line * content.looks.lines, spacing.sample * content.looks.samples);
    const MapSheet sheet = io::makeMapSheet(outlineOf(first.grid, first.size()), request);

    std::vector<insar::RadarBand> bands;
    for (const ExportedBand& band : content.bands) bands.push_back({band.field.raster, band.field.quantity});
    if (content.observe) bands.at(0).onStrip = observeFirstBand(content);
    insar::GeocodingPass pass = insar::planGeocodingPass(bands, first.grid, sheet, context);
    io::GeoTiff tiff{.grid = sheet.grid, .blocks = std::move(pass.blocks)};
    for (std::size_t index = 0; index < bands.size(); ++index)
        tiff.bands.push_back(scaledBand(content.bands[index], pass.maps[index]));
    return tiff;
}

}  // namespace

void exportRasters(const RasterExport& content, const Output& output, Context& context) {
    const bool wantsMap = content.geocode || output.map;
    const io::MapRequest request = output.map.value_or(io::MapRequest());
    const bool keepsGrid =
        !wantsMap || (content.bands.at(0).field.grid.map() != nullptr && request.crs.empty() && request.metres == 0);
    io::GeoTiff tiff = keepsGrid ? onOwnGrid(content) : onMap(content, request, output.file, context);
    tiff.isForGis = wantsMap;
    tiff.metadata = output.record;
    tiff.metadata.insert(tiff.metadata.end(), content.notes.begin(), content.notes.end());
    io::writeGeoTiff(output.file, tiff, context);
}

std::vector<ExportedBand> bandsOf(const Picture& picture) {
    std::vector<ExportedBand> bands;
    for (const Picture::Band& band : picture.bands) {
        const float period = picture.periodOf(bands.size());
        const RasterPtr values = quantityOf(band.raster, Quantity::Value, picture.alpha);
        if (period > 0) {
            bands.push_back({band.name,
                             {phasorsOnCircle(values, period), picture.grid, Quantity::Phase, picture.unit},
                             period / phaseMeasurand.period});
        } else {
            bands.push_back({band.name, {values, picture.grid, Quantity::Value, picture.unit}});
        }
    }
    return bands;
}

void exportPicture(const Picture& picture, const Output& output, Context& context) {
    if (!output.map) return io::writePicture(output.file, picture, output.record, context);
    exportRasters({.bands = bandsOf(picture)}, output, context);
}

Parameter geocodeParameter() {
    return {.name = "geocode",
            .label = "Geocode",
            .help = "Write the GeoTIFF on a map, by default in latitude and longitude",
            .inForm = false};
}

std::string whyGeocodeIsUnused(const Input& input) {
    const bool isOnMap = input.stack() != nullptr && input.stack()->grid.map() != nullptr;
    return isOnMap ? ": the images are on a map grid already, which the output keeps" : "";
}

}  // namespace burstlens::inspections
