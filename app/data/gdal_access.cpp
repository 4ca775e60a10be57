#include "app/data/gdal_access.h"

#include <gdal_priv.h>

#include <cfloat>
#include <filesystem>
#include <span>

#include "app/data/dataset.h"
#include "app/data/file_stamp.h"
#include "app/data/handle_pool.h"
#include "app/data/raw_source.h"
#include "app/engine/file_error.h"

namespace burstlens {
namespace {

/// A file in larger blocks than this is read by one thread, through GDAL's cache.
constexpr std::int64_t largestBlockRowBytes = 64 << 20;

/// That are checked. A mosaic of a whole DEM names thousands, of which a scene reads a few.
constexpr int mostSources = 64;
constexpr int mostBands = 10000;
constexpr std::int64_t fewestPixelsForOverviews = 16 << 20;

SampleType engineType(GDALDataType stored) {
    if (stored == GDT_CInt16) return SampleType::CInt16;
    return GDALDataTypeIsComplex(stored) != 0 ? SampleType::CFloat32 : SampleType::Float32;
}

/// GDAL pads a short ENVI file with zeros, in silence.
void checkLength(GDALDataset& dataset, Size size, const std::string& shownAs) {
    GDALDataset::RawBinaryLayout layout;
    VSIStatBufL status{};
    if (!dataset.GetRawBinaryLayout(layout) || layout.nLineOffset <= 0) return;
    const std::string file = layout.osRawFilename.empty() ? dataset.GetDescription() : layout.osRawFilename;
    const std::int64_t needed = static_cast<std::int64_t>(layout.nImageOffset) +
                                (dataset.GetRasterCount() - 1) * layout.nBandOffset +
                                (size.lines - 1) * layout.nLineOffset + (size.samples - 1) * layout.nPixelOffset +
                                GDALGetDataTypeSizeBytes(layout.eDataType);
    if (VSIStatL(file.c_str(), &status) != 0) return;
    // A file with its header apart holds nothing else, so a line too many means that the header is another's.
    const bool headerApart = layout.nImageOffset == 0;
    const auto length = static_cast<std::int64_t>(status.st_size);
    if (length < needed ||
        (headerApart &&
         length >= needed + std::min<std::int64_t>(layout.nLineOffset, size.lines * layout.nPixelOffset))) {
        throwWrongLength(shownAs, length, needed, size);
    }
}

/// A VRT pads in the same way: the raw files that it describes, and the ENVI files that it takes pixels from.
void checkVrtLengths(GDALDataset& vrt, Size size, const std::string& shownAs) {
    char** xml = vrt.GetMetadata("xml:VRT");
    const CPLXMLTreeCloser root(xml != nullptr ? CPLParseXMLString(xml[0]) : nullptr);
    for (const CPLXMLNode* band = root ? root->psChild : nullptr; band != nullptr; band = band->psNext) {
        if (std::string_view(CPLGetXMLValue(band, "subClass", "")) != "VRTRawRasterBand") continue;
        const auto number = [&](const char* name) {
            return std::max<std::int64_t>(0, CPLAtoGIntBig(CPLGetXMLValue(band, name, "0")));
        };
        std::filesystem::path file = CPLGetXMLValue(band, "SourceFilename", "");
        if (number("SourceFilename.relativeToVRT") != 0)
            file = std::filesystem::path(vrt.GetDescription()).parent_path() / file;
        const std::int64_t needed =
            number("ImageOffset") + (size.lines - 1) * number("LineOffset") +
            (size.samples - 1) * number("PixelOffset") +
            GDALGetDataTypeSizeBytes(GDALGetDataTypeByName(CPLGetXMLValue(band, "dataType", "Byte")));
        VSIStatBufL status{};
        if (VSIStatL(file.string().c_str(), &status) == 0 && status.st_size < needed) {
            throwWrongLength(shownAs + ": " + file.string(), status.st_size, needed, size);
        }
    }
    const CPLStringList files(vrt.GetFileList());
    const std::array<const char*, 2> envi{"ENVI", nullptr};
    for (int index = 1; files.size() <= mostSources && index < files.size(); ++index) {
        const GDALDatasetUniquePtr source(GDALDataset::Open(files[index], GDAL_OF_RASTER, envi.data()));
        if (source)
            checkLength(*source, {source->GetRasterYSize(), source->GetRasterXSize()}, shownAs + ": " + files[index]);
    }
}

/// The handles of a dataset, and what its files were when it was opened.
struct OpenFile {
    HandlePool<GDALDataset> pool;
    std::vector<FileStamp> stamps;

    OpenFile(GDALDataset& dataset, const std::string& shownAs)
        : pool([name = std::string(dataset.GetDescription()), shownAs] { return openGdal(name, shownAs); }) {
        const CPLStringList files(dataset.GetFileList());
        for (int index = 0; index < std::min(files.size(), mostSources); ++index) {
            std::string file = files[index];
            if (constexpr std::string_view zip = "/vsizip/{"; file.starts_with(zip))
                file = file.substr(zip.size(), file.rfind('}') - zip.size());
            // A GIS writes statistics and overviews while it shows the same file.
            if (!file.ends_with(".aux.xml") && !file.ends_with(".ovr")) stamps.emplace_back(file);
        }
    }

    void checkUnchanged() const {
        for (const FileStamp& stamp : stamps) stamp.check();
    }
};

using Handles = std::shared_ptr<const OpenFile>;

Handles handlesOf(GDALDataset& dataset, const std::string& shownAs) {
    return std::make_shared<OpenFile>(dataset, shownAs);
}

/// Band 0 is the mask, and level −1 the band itself. Null if there is none.
GDALRasterBand* bandOf(GDALDataset& dataset, int band, int level = -1) {
    if (band > dataset.GetRasterCount() || dataset.GetRasterCount() == 0) return nullptr;
    GDALRasterBand* whole = band == 0 ? dataset.GetRasterBand(1)->GetMaskBand() : dataset.GetRasterBand(band);
    return level < 0 ? whole : whole->GetOverview(level);
}

Size sizeOf(GDALRasterBand* band) { return band != nullptr ? Size{band->GetYSize(), band->GetXSize()} : Size(); }

class GdalSource : public Source {
public:
    GdalSource(GDALDataset& dataset, int band, Size size, const std::string& shownAs, DeclaredNoData use,
               Handles handles, int level = -1)
        : Source(size, engineType(bandOf(dataset, band)->GetRasterDataType())),
          band_(band),
          level_(level),
          shownAs_(shownAs),
          handles_(std::move(handles)) {
        int blockSamples = 0;
        bandOf(dataset, band, level)->GetBlockSize(&blockSamples, &blockLines_);
        // The other drivers' libraries may hold state that all handles share.
        const std::string driver = dataset.GetDriverName();
        zipped_ = std::string_view(dataset.GetDescription()).starts_with("/vsizip/");
        parallel_ = (driver == "GTiff" || driver == "ENVI" || driver == "ISCE") && !zipped_;
        if (std::int64_t{blockLines_} * size.samples * bytesOf(type()) > largestBlockRowBytes) {
            blockLines_ = 1;
            parallel_ = false;
        }
        int declared = 0;
        const double value = bandOf(dataset, band)->GetNoDataValue(&declared);
        if (use == DeclaredNoData::Applied && declared != 0 && std::isfinite(value))
            noData_ = static_cast<float>(std::clamp<double>(value, -FLT_MAX, FLT_MAX));
        // Averaged speckle would show a wrong amplitude.
        const bool large = level < 0 && size.pixels() >= fewestPixelsForOverviews && !isComplex(type());
        for (int next = 0; large && next < bandOf(dataset, band)->GetOverviewCount(); ++next) {
            if (const Size smaller = sizeOf(bandOf(dataset, band, next)); smaller.pixels() > 0)
                overviews_.push_back(
                    std::make_shared<GdalSource>(dataset, band, smaller, shownAs, use, handles_, next));
        }
    }

    RasterPtr overview(int most) const override {
        RasterPtr best;
        for (const RasterPtr& own : overviews_) {
            const auto factor = static_cast<int>(std::lround(1.0 * size().samples / own->size().samples));
            const Size whole = bounds().inBlocks({std::max(1, factor), std::max(1, factor)}).size();
            const bool fits =
                std::abs(whole.lines - own->size().lines) <= 1 && std::abs(whole.samples - own->size().samples) <= 1;
            if (fits && factor <= most && (!best || own->size().pixels() < best->size().pixels())) best = own;
        }
        return best;
    }

    void readOnHost(AnyView out, const CancelToken&) const override {
        static std::mutex sharedState;
        const auto lock = parallel_ ? std::unique_lock<std::mutex>() : std::unique_lock(sharedState);
        handles_->checkUnchanged();
        const GdalHandle dataset = handles_->pool.borrow(out.region.line / blockLines());
        if (sizeOf(bandOf(*dataset, band_, level_)) != size()) {
            throw FileError(shownAs_, "the file has changed since it was opened");
        }
        const Region r = out.region;
        const auto wanted = static_cast<GDALDataType>(gdalTypeOf(type()));
        CPLErrorReset();
        const CPLErr status = bandOf(*dataset, band_, level_)
                                  ->RasterIO(GF_Read, r.sample, r.line, r.samples, r.lines, out.data, r.samples,
                                             r.lines, wanted, 0, out.pitchBytes(), nullptr);
        handles_->checkUnchanged();
        // libjpeg only warns of data that ends early, and paints the rest grey.
        const bool endsEarly = lowerCase(CPLGetLastErrorMsg()).find("premature end") != std::string::npos;
        if (status != CE_None || CPLGetLastErrorType() == CE_Failure || endsEarly) {
            throw FileError(shownAs_, "the file is truncated or damaged: " + gdalMessage("a read failed"));
        }
        if (noData_) blankNoData(out, *noData_);
    }

    bool readsInParallel() const override { return parallel_; }
    bool seeksCheaply() const override { return !zipped_; }
    int blockLines() const override { return std::max(1, blockLines_); }

private:
    /// GDAL's own mask tests the real part alone, and would drop data.
    template <class T>
    static void blankComplex(View<T> view, int line, float marker) {
        for (T& sample : std::span(view.pointer(line, view.region.sample), view.region.samples)) {
            const CFloat32 z = toFloat(sample);
            if (z.re == marker && (z.im == marker || z.im == 0)) sample = {};
        }
    }

    static void blankNoData(AnyView out, float marker) {
        for (int line = out.region.line; line < out.region.endLine(); ++line) {
            if (out.type == SampleType::Float32) {
                float* first = out.as<float>().pointer(line, out.region.sample);
                std::replace(first, first + out.region.samples, marker, noData);
            } else if (marker != 0 && out.type == SampleType::CInt16) {
                blankComplex(out.as<CInt16>(), line, marker);
            } else if (marker != 0) {
                blankComplex(out.as<CFloat32>(), line, marker);
            }
        }
    }

    int band_;
    int level_;
    std::vector<RasterPtr> overviews_;
    std::string shownAs_;
    Handles handles_;
    int blockLines_ = 1;
    bool parallel_ = false;
    bool zipped_ = false;
    std::optional<float> noData_;
};

SourcePtr openBand(GDALDataset& dataset, int band, const std::string& shownAs, DeclaredNoData declared,
                   const Handles& handles) {
    const Size size = checkedSize(dataset.GetRasterYSize(), dataset.GetRasterXSize(), shownAs);
    if (dataset.GetRasterCount() > mostBands)
        throw FileError(shownAs, "it has " + countText(dataset.GetRasterCount()) + " bands, over the limit of " +
                                     countText(mostBands));
    checkLength(dataset, size, shownAs);
    if (band == 1 && std::string_view(dataset.GetDriverName()) == "VRT") checkVrtLengths(dataset, size, shownAs);
    auto source = std::make_shared<GdalSource>(dataset, band, size, shownAs, declared, handles);
    // Most cut files that have no plain layout fail at their last pixel. In a zip, reaching it would inflate them all.
    if (band == dataset.GetRasterCount() && source->seeksCheaply()) {
        source->readOnHost(Tile::onHost({size.lines - 1, size.samples - 1, 1, 1}, source->type()).view, {});
    }
    return source;
}

}  // namespace

std::string gdalMessage(const std::string& otherwise) {
    const std::string message(trimmed(CPLGetLastErrorMsg()));
    return message.empty() ? otherwise : message;
}

GdalHandle openGdal(const std::string& name, const std::string& shownAs) {
    startGdal();
    CPLErrorReset();
    GDALDataset* dataset = GDALDataset::Open(name.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR);
    if (dataset != nullptr) return {dataset, [](GDALDataset* done) { GDALClose(done); }};
    const std::string message = gdalMessage("not recognized");
    if (message.find("not recognized") == std::string::npos)
        throw FileError(shownAs, "the file cannot be opened: " + message);
    for (const auto& header :
         {std::filesystem::path(name + ".hdr"), std::filesystem::path(name).replace_extension(".hdr")}) {
        if (std::error_code ignored; std::filesystem::exists(header, ignored))
            throw FileError(shownAs, "its header " + header.filename().string() +
                                         " is incomplete or not ENVI's. It must be 8-bit text without a byte-order "
                                         "mark, that starts with ENVI and gives samples, lines and bands");
    }
    throw FileError(shownAs,
                    "the format is not recognised. A raw image needs its .par, .hdr, .xml or .vrt file beside it");
}

SourcePtr makeGdalSource(GDALDataset& dataset, int band, const std::string& shownAs, DeclaredNoData declared) {
    return openBand(dataset, band, shownAs, declared, handlesOf(dataset, shownAs));
}

std::vector<SourcePtr> makeGdalSources(GDALDataset& dataset, const std::string& shownAs, DeclaredNoData declared) {
    const Handles handles = handlesOf(dataset, shownAs);
    std::vector<SourcePtr> sources;
    for (int band = 1; band <= dataset.GetRasterCount(); ++band)
        sources.push_back(openBand(dataset, band, shownAs, declared, handles));
    return sources;
}

SourcePtr makeGdalMask(GDALDataset& dataset, const std::string& shownAs) {
    return makeGdalSource(dataset, 0, shownAs, DeclaredNoData::Ignored);
}

int gdalTypeOf(SampleType type) {
    return type == SampleType::Float32 ? GDT_Float32 : type == SampleType::CInt16 ? GDT_CInt16 : GDT_CFloat32;
}

}  // namespace burstlens
