#include "app/io/gdal/gdal_access.h"

#include <fmt/format.h>
#include <gdal_priv.h>

#include <filesystem>

#include "app/engine/file_error.h"
#include "app/engine/key.h"
#include "app/io/files/file_stamp.h"
#include "app/io/files/handle_pool.h"
#include "app/io/files/input_files.h"
#include "app/io/gdal/gdal_files.h"
#include "app/io/gdal/gdal_messages.h"
#include "app/io/hdf5/array.h"
#include "app/io/raw_source.h"
#include "app/model/product.h"

namespace burstlens::io {
namespace {

/// A file in larger blocks than this is read by one thread, through GDAL's cache.
constexpr std::int64_t largestBlockRowBytes = 64 << 20;

/// That are checked. A mosaic of a whole DEM names thousands, of which a scene reads a few.
constexpr std::size_t mostSources = 64;
constexpr int mostBands = 10000;
constexpr std::int64_t fewestPixelsForOverviews = 16 << 20;

SampleType engineType(GDALDataType stored, const Encoding& encoding) {
    if (stored == GDT_CInt16 && !encoding.isScaled()) return SampleType::CInt16;
    return GDALDataTypeIsComplex(stored) != 0 ? SampleType::CFloat32 : SampleType::Float32;
}

/// GDAL pads a short ENVI file with zeros, in silence.
void checkLength(GDALDataset& dataset, Size size, const std::string& shownAs) {
    GDALDataset::RawBinaryLayout layout;
    VSIStatBufL status{};
    // The layout knows nothing of half floats, or of other samples that are narrower than their type.
    const bool isNarrow = dataset.GetRasterBand(1)->GetMetadataItem("NBITS", "IMAGE_STRUCTURE") != nullptr;
    if (isNarrow || !dataset.GetRawBinaryLayout(layout) || layout.nLineOffset <= 0) return;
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
    const std::vector<std::string> files = filesBehind(vrt);
    const std::array<const char*, 2> envi{"ENVI", nullptr};
    for (std::size_t index = 0; files.size() <= mostSources && index < files.size(); ++index) {
        const GDALDatasetUniquePtr source(GDALDataset::Open(files[index].c_str(), GDAL_OF_RASTER, envi.data()));
        if (source && source->GetRasterCount() > 0)
            checkLength(*source, {source->GetRasterYSize(), source->GetRasterXSize()}, shownAs + ": " + files[index]);
    }
}

/// The handles of a dataset, and what its files were when it was opened.
struct OpenFile {
    HandlePool<GDALDataset> pool;
    std::vector<FileStamp> stamps;
    std::string key;

    OpenFile(GDALDataset& dataset, const std::string& shownAs)
        : pool([name = std::string(dataset.GetDescription()), shownAs] { return openGdal(name, shownAs); }) {
        for (const std::string& file : filesBehind(dataset)) {
            if (stamps.size() == mostSources) break;
            // A GIS writes statistics and overviews while it shows the same file.
            if (!file.ends_with(".aux.xml") && !file.ends_with(".ovr")) stamps.emplace_back(file);
        }
        const bool allAreStamped = !stamps.empty() && stamps.size() < mostSources;
        key = allAreStamped ? makeKey("gdal", dataset.GetDescription(), stamps) : uniqueKey();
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

/// Whether GDAL's mask must be read to know a band's no-data. It allows for a value that was rounded when it was
/// declared, and tells apart wide integers that are one float.
bool needsMask(GDALRasterBand& band, const Encoding& encoding) {
    const int flags = band.GetMaskFlags();
    if ((flags & GMF_ALL_VALID) != 0) return false;
    if (flags != GMF_NODATA) return true;
    const GDALDataType type = band.GetRasterDataType();
    const double marker = encoding.noData.value_or(noData);
    if (GDALDataTypeIsComplex(type) != 0 || encoding.isSignedByte || !std::isfinite(marker)) return false;
    return type == GDT_Float64 || marker != std::round(marker) || std::abs(marker) > 65536;
}

/// How one band is read.
struct BandReading {
    int band = 1;
    Encoding encoding;
    bool readsMask = false;

    static BandReading of(GDALDataset& dataset, int band) {
        BandReading reading{band, encodingOf(*bandOf(dataset, band))};
        reading.readsMask = needsMask(*bandOf(dataset, band), reading.encoding);
        if (reading.readsMask && bandOf(dataset, band)->GetMaskFlags() == GMF_NODATA) reading.encoding.noData.reset();
        return reading;
    }
};

class GdalSource : public Source {
public:
    GdalSource(GDALDataset& dataset, const BandReading& reading, Size size, const std::string& shownAs, Handles handles,
               int level = -1)
        : Source(size, engineType(bandOf(dataset, reading.band)->GetRasterDataType(), reading.encoding),
                 makeKey(handles->key, reading, level)),
          reading_(reading),
          level_(level),
          shownAs_(shownAs),
          handles_(std::move(handles)) {
        const int band = reading.band;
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

        // Averaged speckle would show a wrong amplitude.
        const bool large = level < 0 && size.pixels() >= fewestPixelsForOverviews && !isComplex(type());
        for (int next = 0; large && next < bandOf(dataset, band)->GetOverviewCount(); ++next) {
            if (const Size smaller = sizeOf(bandOf(dataset, band, next)); smaller.pixels() > 0)
                overviews_.push_back(std::make_shared<GdalSource>(dataset, reading, smaller, shownAs, handles_, next));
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
        GDALRasterBand* band = bandOf(*dataset, reading_.band, level_);
        if (sizeOf(band) != size()) throw FileError(shownAs_, "the file has changed since it was opened");
        const Region r = out.region;
        read(*band, r, out.data, static_cast<GDALDataType>(gdalTypeOf(type())), out.pitchBytes());
        reading_.encoding.decode(out);
        if (!reading_.readsMask) return;
        std::vector<std::uint8_t> bytes(r.pixels());
        read(*band->GetMaskBand(), r, bytes.data(), GDT_Byte, r.samples);
        const View<std::uint8_t> mask{bytes.data(), r, r.samples};
        blankInvalid(out, [&](int line, int sample) { return mask.at(line, sample) != 0; });
    }

    bool readsInParallel() const override { return parallel_; }
    bool seeksCheaply() const override { return !zipped_; }
    int blockLines() const override { return std::max(1, blockLines_); }

private:
    void read(GDALRasterBand& band, Region r, void* data, GDALDataType wanted, std::int64_t pitchBytes) const {
        const GdalMessages messages;
        const CPLErr status = band.RasterIO(GF_Read, r.sample, r.line, r.samples, r.lines, data, r.samples, r.lines,
                                            wanted, 0, pitchBytes, nullptr);
        handles_->checkUnchanged();
        messages.checkRead(status == CE_None, shownAs_);
    }

    BandReading reading_;
    int level_;
    std::vector<RasterPtr> overviews_;
    std::string shownAs_;
    Handles handles_;
    int blockLines_ = 1;
    bool parallel_ = false;
    bool zipped_ = false;
};

SourcePtr openBand(GDALDataset& dataset, const BandReading& reading, const std::string& shownAs,
                   const Handles& handles) {
    const int band = reading.band;
    const Size size = checkedSize(dataset.GetRasterYSize(), dataset.GetRasterXSize(), shownAs);
    if (dataset.GetRasterCount() > mostBands)
        throw FileError(shownAs, fmt::format("it has {} bands, over the limit of {}",
                                             countText(dataset.GetRasterCount()), countText(mostBands)));
    checkLength(dataset, size, shownAs);
    if (band == 1 && std::string_view(dataset.GetDriverName()) == "VRT") checkVrtLengths(dataset, size, shownAs);
    auto source = std::make_shared<GdalSource>(dataset, reading, size, shownAs, handles);
    // Most cut files that have no plain layout fail at their last pixel. In a zip, reaching it would inflate them all.
    if (band == dataset.GetRasterCount() && source->seeksCheaply()) {
        source->readOnHost(Tile::onHost({size.lines - 1, size.samples - 1, 1, 1}, source->type()).view, {});
    }
    return source;
}

/// GDAL's HDF5 driver passes the CF attributes on as metadata, and applies none.
void applyCfAttributes(GDALRasterBand& band, Encoding& encoding) {
    for (CSLConstList item = band.GetMetadata(); item != nullptr && *item != nullptr; ++item) {
        const std::vector<std::string> parts = splitAt(*item, '=');
        const std::string& name = parts[0];
        if (name.ends_with("units")) encoding.unit = parts.back();
        const std::vector<std::string_view> words = splitWords(parts.back());
        const auto number = words.empty() ? std::nullopt : parseNumber(words[0]);
        if (!number) continue;
        if (name.ends_with("scale_factor")) encoding.scale = *number;
        if (name.ends_with("add_offset")) encoding.offset = *number;
        if (name.ends_with("_FillValue")) encoding.noData = number;
        if (name.ends_with("missing_value")) encoding.missingValue = number;
        if (name.ends_with("valid_min") || name.ends_with("valid_range")) encoding.leastValid = *number;
        if (name.ends_with("valid_max") || name.ends_with("valid_range"))
            encoding.mostValid = parseNumber(words.back()).value_or(encoding.mostValid);
    }
    if (!encoding.noData) std::swap(encoding.noData, encoding.missingValue);
}

/// GDAL's HDF5 driver reads signed bytes as unsigned, so the file itself has to be asked.
std::optional<Encoding> hdf5SignedByteEncoding(GDALDataset& dataset) {
    const CPLStringList files(dataset.GetFileList());
    if (std::error_code ignored; files.empty() || !std::filesystem::is_regular_file(files[0], ignored))
        return std::nullopt;
    // One of several arrays is named HDF5:"file"://place.
    const std::string name = dataset.GetDescription();
    const std::size_t slashes = name.rfind("://");
    return hdf5::signedByteEncoding(files[0], slashes == std::string::npos ? "" : name.substr(slashes + 2));
}

}  // namespace

std::string gdalMessage(const std::string& otherwise) {
    const std::string message(trimmed(CPLGetLastErrorMsg()));
    return message.empty() ? otherwise : message;
}

GdalHandle openGdal(const std::string& name, const std::string& shownAs) {
    refuseSpecialFiles(name, shownAs);
    CPLErrorReset();
    if (GDALDataset* opened = GDALDataset::Open(name.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR)) {
        GdalHandle dataset(opened, [](GDALDataset* done) { GDALClose(done); });
        if (InputFiles::areCollected()) {
            for (const std::string& file : filesBehind(*dataset)) InputFiles::note(file);
        }
        return dataset;
    }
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

Encoding encodingOf(GDALRasterBand& band) {
    const char* pixelType = band.GetMetadataItem("PIXELTYPE", "IMAGE_STRUCTURE");
    Encoding encoding{
        .scale = band.GetScale(),
        .offset = band.GetOffset(),
        .isSignedByte = band.GetRasterDataType() == GDT_Byte && pixelType != nullptr && EQUAL(pixelType, "SIGNEDBYTE"),
        .unit = band.GetUnitType()};
    int declared = 0;
    const double marker = band.GetNoDataValue(&declared);
    if (declared != 0) encoding.noData = marker;
    if (band.GetDataset() == nullptr || !STARTS_WITH(band.GetDataset()->GetDriverName(), "HDF5")) return encoding;

    applyCfAttributes(band, encoding);
    if (band.GetRasterDataType() != GDT_Byte) return encoding;
    return hdf5SignedByteEncoding(*band.GetDataset()).value_or(encoding);
}

SourcePtr makeGdalSource(GDALDataset& dataset, int band, const std::string& shownAs,
                         const std::optional<Encoding>& encoding) {
    const BandReading reading = encoding ? BandReading{band, *encoding} : BandReading::of(dataset, band);
    return openBand(dataset, reading, shownAs, handlesOf(dataset, shownAs));
}

std::vector<SourcePtr> makeGdalSources(GDALDataset& dataset, const std::string& shownAs, bool masksApart) {
    const Handles handles = handlesOf(dataset, shownAs);
    std::vector<SourcePtr> sources;
    for (int band = 1; band <= dataset.GetRasterCount(); ++band) {
        BandReading reading = BandReading::of(dataset, band);
        if (const int flags = dataset.GetRasterBand(band)->GetMaskFlags();
            masksApart && (flags & GMF_PER_DATASET) != 0) {
            reading.readsMask = false;
            // A PNG's transparent colour is no-data only where all channels have it, which the mask says.
            if ((flags & GMF_NODATA) != 0) reading.encoding.noData.reset();
        }
        sources.push_back(openBand(dataset, reading, shownAs, handles));
    }
    return sources;
}

SourcePtr makeGdalMask(GDALDataset& dataset, const std::string& shownAs) {
    return makeGdalSource(dataset, 0, shownAs, Encoding());
}

int gdalTypeOf(SampleType type) {
    return type == SampleType::Float32 ? GDT_Float32 : type == SampleType::CInt16 ? GDT_CInt16 : GDT_CFloat32;
}

}  // namespace burstlens::io
