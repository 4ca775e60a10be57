#include "app/io/output/geotiff.h"

#include <gdal_priv.h>

#include "app/engine/context.h"
#include "app/engine/file_error.h"
#include "app/engine/strips.h"
#include "app/geometry/scene_geometry.h"
#include "app/io/gdal/gdal_access.h"
#include "app/io/gdal/gdal_messages.h"

namespace burstlens {
namespace {

class TiffWriter {
public:
    TiffWriter(const OutputFile& file, Size size, const GeoTiff& content)
        : path_(file.path()), temporary_(file.temporaryPath()) {
        const SampleType type = content.bands.at(0).raster->type();
        type_ = static_cast<GDALDataType>(gdalTypeOf(type));
        const GDALDataType stored = isComplex(type) ? type_ : GDALGetDataTypeByName(nameOf(content.storedAs).c_str());
        // Other programs expect the channels of a colour picture side by side.
        const bool colour = content.bands.size() >= 3 && content.bands[0].role == BandRole::Red &&
                            content.bands[1].role == BandRole::Green;
        const std::array<const char*, 5> options{"TILED=YES", colour ? "INTERLEAVE=PIXEL" : "INTERLEAVE=BAND",
                                                 "BIGTIFF=IF_SAFER",
                                                 colour ? "PHOTOMETRIC=RGB" : "PHOTOMETRIC=MINISBLACK", nullptr};
        const GdalMessages messages;
        dataset_.reset(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
            file.temporaryPath().c_str(), size.samples, size.lines, static_cast<int>(content.bands.size()), stored,
            options.data()));
        messages.checkWritten(dataset_ != nullptr, path_);
        for (const Fact& fact : content.metadata) dataset_->SetMetadataItem(fact.label.c_str(), fact.text.c_str());
        int index = 0;
        for (const GeoTiffBand& source : content.bands) {
            GDALRasterBand& band = *dataset_->GetRasterBand(++index);
            band.SetDescription(source.name.c_str());
            band.SetUnitType(source.unit.c_str());
            if (stored == GDT_Float32 || content.noData) band.SetNoDataValue(content.noData.value_or(noData));
            if ((content.scale != 1 || content.offset != 0) && source.role != BandRole::Alpha) {
                band.SetScale(content.scale);
                band.SetOffset(content.offset);
            }
            constexpr std::array roles{GCI_Undefined, GCI_RedBand, GCI_GreenBand, GCI_BlueBand, GCI_AlphaBand};
            if (source.role != BandRole::Plain)
                band.SetColorInterpretation(roles.at(static_cast<std::size_t>(source.role)));
        }
        place(content.grid);
    }

    /// `band` counts from 0.
    void write(std::size_t band, AnyView view) {
        const Region r = view.region;
        const GdalMessages messages;
        const CPLErr status = dataset_->GetRasterBand(static_cast<int>(band) + 1)
                                  ->RasterIO(GF_Write, r.sample, r.line, r.samples, r.lines, view.data, r.samples,
                                             r.lines, type_, 0, view.pitchBytes(), nullptr);
        messages.checkWritten(status == CE_None, path_);
    }

    void close() {
        const GdalMessages messages;
        dataset_.reset();
        messages.checkWritten(true, path_);
        if (!holdsEveryBlock())
            throw FileError(path_, "cannot be written: the file is incomplete. The disk may be full");
    }

private:
    /// GDAL also writes blocks from other threads, when they need room in its cache, and a failure there goes unseen.
    bool holdsEveryBlock() const {
        const GDALDatasetUniquePtr written(GDALDataset::Open(temporary_.c_str(), GDAL_OF_RASTER));
        VSIStatBufL status{};
        if (!written || VSIStatL(temporary_.c_str(), &status) != 0) return false;
        for (GDALRasterBand* band : written->GetBands()) {
            Size block;
            band->GetBlockSize(&block.samples, &block.lines);
            const Region blocks = Region{0, 0, band->GetYSize(), band->GetXSize()}.inBlocks(block);
            for (int index = 0; index < blocks.pixels(); ++index) {
                const std::string place =
                    std::to_string(index % blocks.samples) + '_' + std::to_string(index / blocks.samples);
                const auto number = [&](const std::string& item) {
                    const char* text = band->GetMetadataItem((item + place).c_str(), "TIFF");
                    return text != nullptr ? CPLAtoGIntBig(text) : 0;
                };
                if (number("BLOCK_SIZE_") == 0 || number("BLOCK_OFFSET_") + number("BLOCK_SIZE_") > status.st_size)
                    return false;
            }
        }
        return true;
    }

    void place(const Grid& grid) {
        OGRSpatialReference crs;
        const OGRSpatialReference* known = readCrs(grid.crs(), crs) ? &crs : nullptr;
        if (grid.pixels() != nullptr) {
            for (const Fact& item : grid.pixels()->rpc)
                dataset_->SetMetadataItem(item.label.c_str(), item.text.c_str(), "RPC");
        }
        if (grid.map() != nullptr) {
            std::array<double, 6> transform = grid.map()->transform;
            dataset_->SetGeoTransform(transform.data());
            if (known != nullptr) dataset_->SetSpatialRef(known);
        } else if (const std::vector<ControlPoint> all = grid.controlPoints(); !all.empty()) {
            // More do not fit the TIFF tag, and GDAL would put them in a second file.
            constexpr std::size_t most = 10000;
            std::string noName;
            std::vector<GDAL_GCP> points;
            for (std::size_t i = 0; i < all.size(); i += divideUp(all.size(), most)) {
                points.push_back(
                    {noName.data(), noName.data(), all[i].sample, all[i].line, all[i].x, all[i].y, all[i].z});
            }
            dataset_->SetGCPs(static_cast<int>(points.size()), points.data(), known);
        }
    }

    std::string path_;
    std::string temporary_;
    GDALDataType type_ = GDT_Float32;
    GDALDatasetUniquePtr dataset_;
};

struct Pixel {
    int line = -1;  ///< Negative outside the scene.
    int sample = -1;
};

/// The pixel of the bands under each position, and the region that holds them all.
std::pair<std::vector<Pixel>, Region> nearestPixels(const std::vector<Position>& positions, Size looks, Size size) {
    std::vector<Pixel> pixels(positions.size());
    Pixel least{size.lines, size.samples};
    Pixel most;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const double line = (positions[i].line + 0.5) / looks.lines;
        const double sample = (positions[i].sample + 0.5) / looks.samples;
        if (!(line >= 0 && line < size.lines && sample >= 0 && sample < size.samples)) continue;
        const Pixel pixel = pixels[i] = {static_cast<int>(line), static_cast<int>(sample)};
        least = {std::min(least.line, pixel.line), std::min(least.sample, pixel.sample)};
        most = {std::max(most.line, pixel.line), std::max(most.sample, pixel.sample)};
    }
    return {std::move(pixels),
            Region{least.line, least.sample, most.line - least.line + 1, most.sample - least.sample + 1}};
}

}  // namespace

void writeGeoTiff(const OutputFile& file, const GeoTiff& content, Context& context) {
    std::vector<RasterPtr> rasters(content.bands.size());
    std::transform(content.bands.begin(), content.bands.end(), rasters.begin(),
                   [](const GeoTiffBand& band) { return band.raster; });
    TiffWriter writer(file, rasters.at(0)->size(), content);
    forEachStrip(rasters, rasters[0]->bounds(), context, "Writing", [&](Region, const std::vector<Tile>& tiles) {
        if (content.observe) content.observe(tiles);
        for (std::size_t band = 0; band < tiles.size(); ++band) {
            if (tiles[band].view.region.empty()) continue;  // GDAL fills what is not written with no-data.
            writer.write(band,
                         (context.device().isCuda() ? download(tiles[band].view, context.stream()) : tiles[band]).view);
        }
    });
    writer.close();
}

void writeGeocoded(const OutputFile& file, const GeoTiff& content, const SceneGeometry& geometry, Size looks,
                   double metres, Context& context) {
    // A map's blocks cut the bursts at an angle. Taking them from a scratch file keeps the pass over the bursts
    // in order, which a zip needs, and in bounded memory.
    const OutputFile scratch(file.path());
    writeGeoTiff(scratch, content, context);
    const GdalHandle radar = openGdal(scratch.temporaryPath(), file.path());
    std::vector<SourcePtr> bands;
    for (int band = 1; band <= radar->GetRasterCount(); ++band)
        bands.push_back(makeGdalSource(*radar, band, file.path()));

    const MapGrid grid = geometry.mapGrid(metres);
    TiffWriter writer(file, grid.size, content,
                      {{{grid.west, grid.longitudeStep, 0, grid.north, 0, -grid.latitudeStep}}, {}, "EPSG:4326"});
    constexpr Size block{512, 512};
    const Region blocks = Region::of(grid.size).inBlocks(block);
    for (int index = 0; index < blocks.pixels(); ++index) {
        context.checkpoint({"Geocoding", 1.0 * index / static_cast<double>(blocks.pixels())});
        const Region part = Region{index / blocks.samples, index % blocks.samples, 1, 1}.inPixels(block).intersected(
            Region::of(grid.size));
        const auto [pixels, needed] = nearestPixels(geometry.positionsOf(grid, part), looks, bands[0]->size());
        if (needed.empty()) continue;
        const Tile source = Tile::onHost(needed, SampleType::Float32);
        const View<float> view = source.as<float>();
        std::vector<float> values(pixels.size());
        for (std::size_t band = 0; band < bands.size(); ++band) {
            bands[band]->readOnHost(source.view, {});
            std::transform(pixels.begin(), pixels.end(), values.begin(),
                           [&](Pixel p) { return p.line < 0 ? noData : view.at(p.line, p.sample); });
            writer.write(band, View<float>{values.data(), part, part.samples});
        }
    }
    writer.close();
}

}  // namespace burstlens
