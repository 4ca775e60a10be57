#include "app/io/output/geotiff.h"

#include <fmt/format.h>
#include <gdal_priv.h>

#include "app/engine/context.h"
#include "app/engine/file_error.h"
#include "app/engine/strips.h"
#include "app/io/gdal/gdal_access.h"
#include "app/io/gdal/gdal_messages.h"
#include "app/io/output/map_writer.h"

namespace burstlens::io {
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
        CPLStringList options;
        options.SetNameValue("TILED", "YES");
        options.SetNameValue("BLOCKXSIZE", std::to_string(mapTileSize.samples).c_str());
        options.SetNameValue("BLOCKYSIZE", std::to_string(mapTileSize.lines).c_str());
        options.SetNameValue("INTERLEAVE", colour && !content.isForGis ? "PIXEL" : "BAND");
        options.SetNameValue("BIGTIFF", "IF_SAFER");
        options.SetNameValue("PHOTOMETRIC", colour ? "RGB" : "MINISBLACK");
        if (content.isForGis) {
            options.SetNameValue("COMPRESS", "DEFLATE");
            options.SetNameValue("PREDICTOR", "3");
            options.SetNameValue("SPARSE_OK", "YES");
        }
        const GdalMessages messages;
        dataset_.reset(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
            file.temporaryPath().c_str(), size.samples, size.lines, static_cast<int>(content.bands.size()), stored,
            options.List()));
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

    /// Closes the file with empty overviews and no tile written, as a MapWriter takes it.
    void leaveEmpty() {
        // GDAL's settings in the user's environment must not change the overviews' format.
        const CPLConfigOptionSetter tiles("GDAL_TIFF_OVR_BLOCKSIZE", std::to_string(mapTileSize.samples).c_str(),
                                          false);
        const CPLConfigOptionSetter compression("COMPRESS_OVERVIEW", "DEFLATE", false);
        const CPLConfigOptionSetter predictor("PREDICTOR_OVERVIEW", "3", false);
        const CPLConfigOptionSetter interleaving("INTERLEAVE_OVERVIEW", "BAND", false);
        const CPLConfigOptionSetter photometric("PHOTOMETRIC_OVERVIEW", "MINISBLACK", false);
        const CPLConfigOptionSetter erdasFile("USE_RRD", "NO", false);
        const CPLConfigOptionSetter ownFile("TIFF_USE_OVR", "NO", false);
        std::vector factors = TilePyramid::overviewFactors({dataset_->GetRasterYSize(), dataset_->GetRasterXSize()});
        const GdalMessages messages;
        const CPLErr status = GDALBuildOverviews(dataset_.get(), "NONE", static_cast<int>(factors.size()),
                                                 factors.data(), 0, nullptr, nullptr, nullptr);
        dataset_.reset();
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
                const std::string place = fmt::format("{}_{}", index % blocks.samples, index / blocks.samples);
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

/// Passes over the content's regions, and gives `write` the bands of each on the host.
void passOverBands(const GeoTiff& content, const std::vector<RasterPtr>& rasters, Context& context,
                   const std::function<void(Region, const std::vector<Tile>&)>& write) {
    const auto use = [&](Region region, std::vector<Tile> tiles) {
        if (content.observe) content.observe(tiles);
        for (Tile& tile : tiles) {
            if (context.device().isCuda() && !tile.view.region.empty()) tile = download(tile.view, context.stream());
        }
        write(region, tiles);
    };
    if (content.blocks) {
        forEachBlock(rasters, *content.blocks, context, "Writing", use);
    } else {
        forEachStrip(rasters, rasters[0]->bounds(), context, "Writing", use);
    }
}

}  // namespace

void writeGeoTiff(const OutputFile& file, const GeoTiff& content, Context& context) {
    std::vector<RasterPtr> rasters;
    for (const GeoTiffBand& band : content.bands) rasters.push_back(band.raster);
    const Size size = rasters.at(0)->size();
    TiffWriter writer(file, size, content);
    if (content.isForGis) {
        writer.leaveEmpty();
        // The tiles take the place of GDAL's cache, which they do not pass through.
        MapWriter map(file, size, static_cast<int>(rasters.size()),
                      content.blocks.value_or(std::vector{Region::of(size)}), GDALGetCacheMax64());
        passOverBands(content, rasters, context,
                      [&](Region region, const std::vector<Tile>& tiles) { map.write(region, tiles); });
        map.finish();
        return;
    }
    passOverBands(content, rasters, context, [&](Region, const std::vector<Tile>& tiles) {
        for (std::size_t band = 0; band < tiles.size(); ++band) {
            // GDAL fills what is not written with no-data.
            if (!tiles[band].view.region.empty()) writer.write(band, tiles[band].view);
        }
    });
    writer.close();
}

}  // namespace burstlens::io
