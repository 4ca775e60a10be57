#include "app/io/gdal/gdal_reader.h"

#include <array>
#include <filesystem>

#include <fmt/format.h>
#include <gdal_priv.h>

#include "app/engine/file_error.h"
#include "app/engine/image_stages.h"
#include "app/io/gdal/exif.h"
#include "app/io/gdal/gdal_access.h"
#include "app/io/gdal/gdal_picture.h"
#include "app/io/raw_source.h"

namespace burstlens::io {
namespace {

constexpr int mostSubdatasets = 256;

/// What a file holds, from all its subdatasets.
struct GdalContent {
    std::vector<RadarChannel> channels;
    Image image;
};

bool hasOnlyRealBands(GDALDataset& source) {
    for (GDALRasterBand* band : source.GetBands()) {
        if (GDALDataTypeIsComplex(band->GetRasterDataType()) != 0) return false;
    }
    return true;
}

/// Whether all bands share a mask that is not an alpha band.
bool hasSharedMask(GDALDataset& source) {
    const int flags = source.GetRasterBand(1)->GetMaskFlags();
    return (flags & GMF_PER_DATASET) != 0 && (flags & GMF_ALPHA) == 0;
}

/// Everything of a band but its samples and its grid.
Band describeBand(GDALDataset& source, int number, const std::string& subdataset) {
    GDALRasterBand& stored = *source.GetRasterBand(number);
    const std::string numbered = fmt::format("band {}", number);
    const std::string description = stored.GetDescription();
    Band band{.name = description.empty() ? numbered : description,
              .aliases = {numbered, std::to_string(number)},
              .storedType = GDALGetDataTypeName(stored.GetRasterDataType()),
              .encoding = encodingOf(stored),
              .hasOwnMask = stored.GetMaskFlags() == 0};
    if (!subdataset.empty()) band.name = source.GetRasterCount() == 1 ? subdataset : subdataset + ' ' + band.name;
    // GDAL starts the name of an HDF5 array with two slashes.
    if (band.name.starts_with("//"))
        band.aliases.insert(band.aliases.end(), {band.name.substr(1), band.name.substr(2)});
    if (band.encoding.isSignedByte) band.storedType = "Int8";
    if (hasSharedMask(source) && (stored.GetMaskFlags() & GMF_NODATA) != 0) band.encoding.noData.reset();
    band.field.unit = band.encoding.unit;
    return band;
}

RadarChannel asChannel(const Band& band, GDALRasterBand& stored) {
    RadarChannel channel = RadarChannel::of(band.name, band.field, band.storedType);
    channel.aliases = band.aliases;
    const char* declared = stored.GetMetadataItem("POLARIMETRIC_INTERP");
    const std::string polarisation = declared != nullptr ? declared : stored.GetDescription();
    if (polarisation.size() == 2) channel.polarisation = upperCase(polarisation);
    return channel;
}

void addBands(GDALDataset& source, const std::string& subdataset, const std::string& path, GdalContent& content) {
    if (source.GetRasterCount() == 0) return;
    const Grid grid = readGrid(source);
    // A picture keeps the mask that its bands share as its alpha.
    const bool isPicture = subdataset.empty() && hasOnlyRealBands(source);
    // A map's grid says how it lies, and a GIS goes by that alone.
    const int orientation = isPicture && !grid.isGeoreferenced() ? exifOrientation(*openBytes(path)) : 1;

    const std::vector<SourcePtr> sources = makeGdalSources(source, path, isPicture);
    for (int number = 1; number <= source.GetRasterCount(); ++number) {
        Band band = describeBand(source, number, subdataset);
        band.field.raster = isPicture ? oriented(sources[number - 1], orientation) : sources[number - 1];
        band.field.grid = grid;
        band.hasOwnMask = band.hasOwnMask || (hasSharedMask(source) && !isPicture);
        if (band.field.isComplex()) {
            content.channels.push_back(asChannel(band, *source.GetRasterBand(number)));
        } else {
            content.image.bands.push_back(band);
        }
    }
    if (!isPicture) return;
    const RasterPtr mask = hasSharedMask(source) ? oriented(makeGdalMask(source, path), orientation) : nullptr;
    content.image.whole = pictureOfBands(source, content.image.bands, mask);
}

/// GDAL takes the half floats of COSAR's second version for whole numbers, and a ScanSAR file for its first burst.
void requireReadableCosar(GDALDataset& source) {
    const std::string driver = source.GetDriverName();
    if (driver != "COSAR" && driver != "TSX") return;
    std::vector<std::filesystem::path> files{source.GetDescription()};
    if (driver == "TSX") {
        const std::filesystem::path folder =
            (isRegularFile(files[0]) ? files[0].parent_path() : files[0]) / "IMAGEDATA";
        files.clear();
        for (const std::string& name : namesIn(folder)) files.push_back(folder / name);
    }
    for (const std::filesystem::path& file : files) {
        if (!isRegularFile(file)) continue;
        const ByteSourcePtr bytes = openBytes(file.string());
        const std::string header = readStart(*bytes, 36);
        if (header.size() < 36 || header.substr(28, 4) != "CSAR") continue;
        const auto word = [&](std::size_t index) {
            return std::int64_t{CPL_MSBWORD32(*reinterpret_cast<const GUInt32*>(&header[4 * index]))};
        };
        const Size size = checkedSize(word(3), word(2), file.string());
        const std::int64_t burstBytes = (size.lines + std::int64_t{4}) * 4 * (size.samples + 2);
        if (word(8) != 1) throw FileError(file.string(), "this COSAR file holds half floats, which are not read");
        if (bytes->size() < burstBytes) throwWrongLength(file.string(), bytes->size(), burstBytes, size);
        if (word(6) > size.lines + 4)
            throw FileError(file.string(), "this COSAR file holds ScanSAR bursts, which are not read");
    }
}

std::vector<std::string> listSubdatasets(GDALDataset& source) {
    std::vector<std::string> names;
    for (int number = 1; source.GetRasterCount() == 0 && number <= mostSubdatasets; ++number) {
        const char* name = source.GetMetadataItem(fmt::format("SUBDATASET_{}_NAME", number).c_str(), "SUBDATASETS");
        if (name == nullptr) break;
        names.emplace_back(name);
    }
    return names;
}

}  // namespace

Product openWithGdal(const std::string& path) {
    const GdalHandle source = openGdal(path, path);
    GdalContent content;
    for (const Fact& item : readMetadata(*source)) content.image.metadata.emplace(item.label, item.text);
    for (const Fact& item : readMetadata(*source, "ROI_PAC"))
        content.image.metadata.emplace("ROI_PAC " + item.label, item.text);
    requireReadableCosar(*source);
    addBands(*source, {}, path, content);
    const std::vector<std::string> subdatasets = listSubdatasets(*source);
    for (const std::string& name : subdatasets)
        addBands(*openGdal(name, path), name.substr(name.rfind(':') + 1), path, content);
    if (content.channels.empty() && content.image.bands.empty()) throw FileError(path, "the file holds no image");

    const std::string driver = source->GetDriverName();
    Product product = makeProduct(path, driver, content.channels, content.image);
    // Tables, coordinates and images all look alike in these containers.
    product.needsChoice = subdatasets.size() > 1 && (driver.starts_with("HDF") || driver == "netCDF");
    return product;
}

std::string rasterFileOf(const std::string& path) {
    const std::string extension = lowerCase(std::filesystem::path(path).extension().string());
    if (extension == ".hdr") return imageDescribedBy(path);
    if (extension != ".xml") return path;
    // ISCE's XML describes a raw file or, where it keeps only a view of other files, a VRT.
    for (const char* other : {"", ".vrt"}) {
        const std::filesystem::path image = std::filesystem::path(path).replace_extension(other);
        if (isRegularFile(image)) return image.string();
    }
    return path;
}

std::vector<std::string> gdalExtensions() {
    std::vector<std::string> extensions;
    for (int index = 0; index < GDALGetDriverCount(); ++index) {
        const char* list = GDALGetMetadataItem(GDALGetDriver(index), GDAL_DMD_EXTENSIONS, nullptr);
        for (const std::string_view word : splitWords(list != nullptr ? list : ""))
            extensions.push_back('.' + lowerCase(word));
    }
    return extensions;
}

Reader gdalFolderReader() {
    // These drivers take a folder for a product. Others would claim any folder with one of their files in it.
    const auto recognises = [](const Candidate& file) {
        const std::array<const char*, 7> drivers{"TSX", "RS2", "RCM", "DIMAP", "AIG", "Zarr", nullptr};
        return file.isFolder &&
               GDALIdentifyDriverEx(file.path.c_str(), GDAL_OF_RASTER, drivers.data(), nullptr) != nullptr;
    };
    return {.name = "Product folders", .recognises = recognises, .open = [](const Candidate& file) {
                return openWithGdal(file.path);
            }};
}

Reader gdalReader() {
    return {.name = "Pictures and rasters",
            .recognises = [](const Candidate& file) { return !file.isFolder; },
            .open = [](const Candidate& file) { return openWithGdal(rasterFileOf(file.path)); },
            .extensions = {".tif", ".tiff", ".png", ".jpg",  ".jpeg", ".jp2",  ".j2k", ".webp", ".bmp", ".gif",
                           ".pgm", ".ppm",  ".pnm", ".exr",  ".heic", ".avif", ".img", ".hgt",  ".ntf", ".nitf",
                           ".int", ".unw",  ".cor", ".flat", ".geo",  ".dem",  ".amp", ".cos",  ".diff"},
            .sidecars = {".vrt", ".hdr", ".xml"}};
}

}  // namespace burstlens::io
