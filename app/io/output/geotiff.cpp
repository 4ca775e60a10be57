#include "app/io/output/geotiff.h"

#include <fmt/format.h>
#include <gdal_priv.h>

#include "app/engine/context.h"
#include "app/engine/file_error.h"
#include "app/engine/strips.h"
#include "app/io/gdal/gdal_access.h"
#include "app/io/gdal/gdal_messages.h"
#include "gpu/runtime/parallel.h"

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
        // Blocks come along a slanting front, and GDAL's cache must hold the unfinished tiles of all of it.
        const std::array<const char*, 7> options{"TILED=YES",
                                                 content.blocks ? "BLOCKXSIZE=128" : "BLOCKXSIZE=256",
                                                 content.blocks ? "BLOCKYSIZE=128" : "BLOCKYSIZE=256",
                                                 colour ? "INTERLEAVE=PIXEL" : "INTERLEAVE=BAND",
                                                 "BIGTIFF=IF_SAFER",
                                                 colour ? "PHOTOMETRIC=RGB" : "PHOTOMETRIC=MINISBLACK",
                                                 nullptr};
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

void packForGis(const OutputFile& plain, const OutputFile& file, Context& context) {
    constexpr int tileSide = 256;
    const auto report = [](double fraction, const char*, void* given) -> int {
        const JobHooks& hooks = static_cast<Context*>(given)->hooks();
        if (hooks.progress) hooks.progress({"Compressing", fraction});
        return hooks.cancel.cancelled() ? FALSE : TRUE;
    };
    const GdalMessages messages;
    const GDALDatasetUniquePtr source(
        GDALDataset::Open(plain.temporaryPath().c_str(), GDAL_OF_RASTER | GDAL_OF_UPDATE));
    messages.checkWritten(source != nullptr, file.path());

    std::vector<int> factors{2};
    while (std::max(source->GetRasterXSize(), source->GetRasterYSize()) / factors.back() > tileSide)
        factors.push_back(2 * factors.back());
    // The nearest pixel, because the plain mean of a wrapped phase is wrong.
    const CPLErr reduced = GDALBuildOverviews(source.get(), "NEAREST", static_cast<int>(factors.size()), factors.data(),
                                              0, nullptr, report, &context);

    const std::string threads = fmt::format("NUM_THREADS={}", threadLimit());
    const std::array<const char*, 9> options{"TILED=YES",        "COMPRESS=DEFLATE", "ZLEVEL=1",
                                             "PREDICTOR=3",      "INTERLEAVE=BAND",  "COPY_SRC_OVERVIEWS=YES",
                                             "BIGTIFF=IF_SAFER", threads.c_str(),    nullptr};
    const bool isCopied =
        reduced == CE_None &&
        GDALDatasetUniquePtr(GetGDALDriverManager()->GetDriverByName("GTiff")->CreateCopy(
            file.temporaryPath().c_str(), source.get(), TRUE, options.data(), report, &context)) != nullptr;
    context.hooks().cancel.throwIfCancelled();
    messages.checkWritten(isCopied, file.path());
}

}  // namespace

void writeGeoTiff(const OutputFile& file, const GeoTiff& content, Context& context) {
    if (content.isForGis) {
        // A compressed tile can be written only once, and blocks fill each in several steps.
        const OutputFile scratch(file.path());
        GeoTiff plain = content;
        plain.isForGis = false;
        writeGeoTiff(scratch, plain, context);
        packForGis(scratch, file, context);
        return;
    }
    std::vector<RasterPtr> rasters(content.bands.size());
    std::transform(content.bands.begin(), content.bands.end(), rasters.begin(),
                   [](const GeoTiffBand& band) { return band.raster; });
    TiffWriter writer(file, rasters.at(0)->size(), content);
    const auto write = [&](Region, const std::vector<Tile>& tiles) {
        if (content.observe) content.observe(tiles);
        for (std::size_t band = 0; band < tiles.size(); ++band) {
            if (tiles[band].view.region.empty()) continue;  // GDAL fills what is not written with no-data.
            writer.write(band,
                         (context.device().isCuda() ? download(tiles[band].view, context.stream()) : tiles[band]).view);
        }
    };
    if (content.blocks) {
        forEachBlock(rasters, *content.blocks, context, "Writing", write);
    } else {
        forEachStrip(rasters, rasters[0]->bounds(), context, "Writing", write);
    }
    writer.close();
}

}  // namespace burstlens::io
