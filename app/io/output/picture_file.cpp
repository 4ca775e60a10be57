#include "app/io/output/picture_file.h"

#include <fmt/format.h>
#include <gdal_alg.h>
#include <gdal_priv.h>

#include <filesystem>
#include <span>

#include "app/engine/file_error.h"
#include "app/engine/image_stages.h"
#include "app/engine/measures.h"
#include "app/io/files/byte_source.h"
#include "app/io/gdal/gdal_access.h"
#include "app/io/gdal/gdal_messages.h"
#include "app/io/output/geotiff.h"

namespace burstlens::io {
namespace {

struct Format {
    const char* driver;
    std::vector<std::string> extensions;
    bool sixteenBits;
    bool grey;
    bool colour;
    bool alpha;
    std::vector<const char*> options;
};

const std::vector<Format>& formats() {
    static const std::vector<Format> all{
        {"PNG", {".png"}, true, true, true, true, {"WRITE_METADATA_AS_TEXT=YES"}},
        {"JPEG", {".jpg", ".jpeg"}, false, true, true, false, {"QUALITY=95", "INTERNAL_MASK=NO"}},
        {"JP2OpenJPEG",
         {".jp2"},
         true,
         true,
         true,
         true,
         {"CODEC=JP2", "REVERSIBLE=YES", "QUALITY=100", "YCBCR420=NO"}},
        {"WEBP", {".webp"}, false, false, true, true, {"LOSSLESS=YES"}},
        {"BMP", {".bmp"}, false, true, true, false, {}},
        {"PNM", {".pgm"}, true, true, false, false, {}},
        {"PNM", {".ppm"}, true, false, true, false, {}}};
    return all;
}

/// Wider whole numbers go into the first type that holds the values that are there.
void narrow(Picture& picture, Context& context) {
    if (picture.type == StoredType::UInt8 || picture.type == StoredType::UInt16 || picture.type == StoredType::Float32)
        return;
    Moments all;
    for (const Picture::Band& band : picture.bands) all.add(momentsOf(band.raster, context));
    const float least = std::min(all.least, picture.noData.value_or(0));
    const float most = std::max(all.most, picture.noData.value_or(0));
    if (least >= 0 && most <= 65535) picture.type = most <= 255 ? StoredType::UInt8 : StoredType::UInt16;
}

std::string whyNot(const Format& format, const Picture& picture) {
    if (picture.type != StoredType::UInt8 && (picture.type != StoredType::UInt16 || !format.sixteenBits))
        return nameOf(picture.type) + " values";
    const std::size_t count = picture.bands.size();
    if (!(count == 1 && format.grey) && !(count == 3 && format.colour))
        return count == 1 ? "a grey picture" : std::to_string(count) + " bands";
    return picture.alpha && !format.alpha ? "transparency" : "";
}

/// The picture as a file holds it: a packed one as its whole numbers, which keep `packing` to be declared.
Picture asStored(const Picture& picture) {
    if (!picture.packing) return picture;
    Picture stored = picture.packed();
    stored.packing = picture.packing;
    stored.unit = picture.unit;
    return stored;
}

GeoTiff tiffOf(const Picture& picture, const std::vector<Fact>& record) {
    const bool whole = picture.type != StoredType::Float32;
    GeoTiff tiff{.grid = picture.grid,
                 .metadata = record,
                 .storedAs = picture.type,
                 .noData = whole ? picture.noData : std::nullopt};
    if (picture.packing) {
        tiff.scale = picture.packing->scale;
        tiff.offset = picture.packing->offset;
    }
    const Mix stored{.fill = picture.noData.value_or(0),
                     .rounds = true,
                     .limits = limitsOf(picture.type),
                     .reservesFill = picture.noData.has_value()};
    for (const Picture::Band& band : picture.bands)
        tiff.bands.push_back({whole ? mixed({band.raster}, stored) : band.raster,
                              band.name.starts_with("band ") ? "" : band.name, picture.unit});
    for (std::size_t colour = 0; picture.shown.size() == 3 && colour < 3; ++colour)
        tiff.bands[picture.shown[colour]].role = std::array{BandRole::Red, BandRole::Green, BandRole::Blue}.at(colour);
    if (picture.alpha) tiff.bands.push_back({filled(picture.alpha, 0), {}, {}, BandRole::Alpha});
    return tiff;
}

/// PNG and JPEG decoders do without their closing marks, and other programs do not.
bool hasItsEnd(const std::string& path, std::string_view driver) {
    const std::string_view mark = driver == "PNG" ? "IEND\xAE\x42\x60\x82" : "\xFF\xD9";
    if (driver != "PNG" && driver != "JPEG") return true;
    const ByteSourcePtr bytes = openBytes(path);
    std::string end(mark.size(), '\0');
    if (bytes->size() < std::ssize(end)) return false;
    bytes->read(bytes->size() - std::ssize(end), std::as_writable_bytes(std::span(end)), {});
    return end == mark;
}

/// Whether the pixels read back, and are the same unless the format loses some.
bool hasThePixels(GDALDataset& written, GDALDataset& source, bool exactly) {
    const auto checksum = [](GDALRasterBand* band) {
        return GDALChecksumImage(band, 0, 0, band->GetXSize(), band->GetYSize());
    };
    const GdalMessages messages;
    bool same = true;
    for (int band = 1; band <= std::min(written.GetRasterCount(), source.GetRasterCount()); ++band) {
        const int found = checksum(written.GetRasterBand(band));
        same = same && (!exactly || found == checksum(source.GetRasterBand(band)));
    }
    return same && !messages.any();
}

bool hasItsSidecar(const std::string& path, GDALDataset& written, GDALDataset& source) {
    if (std::error_code ignored; std::filesystem::exists(path + sidecarSuffix, ignored))
        return CPLXMLTreeCloser(CPLParseXMLFile((path + sidecarSuffix).c_str())) != nullptr;
    // There may have been no room even to create it.
    std::array<double, 6> transform{};
    return (source.GetGeoTransform(transform.data()) != CE_None ||
            written.GetGeoTransform(transform.data()) == CE_None) &&
           source.GetGCPCount() == written.GetGCPCount();
}

/// Several drivers report success when the disk fills, so the file is read back.
void requireWhole(const OutputFile& file, std::string_view driver, GDALDataset& source) {
    const std::string& path = file.temporaryPath();
    const GDALDatasetUniquePtr written(GDALDataset::Open(path.c_str(), GDAL_OF_RASTER));
    // WebP drops the colours under its holes.
    const bool isExact = driver != "JPEG" && driver != "WEBP";
    if (!written || !hasItsEnd(path, driver) || !hasThePixels(*written, source, isExact) ||
        !hasItsSidecar(path, *written, source))
        throw FileError(file.path(), "cannot be written: the file is incomplete. The disk may be full");
}

/// A world file gives the centre of the first pixel, where a geotransform gives its corner.
void writeWorldFile(const OutputFile& file, const MapGrid& grid) {
    const auto& [x, xPerSample, xPerLine, y, yPerSample, yPerLine] = grid.transform;
    file.companion(std::filesystem::path(file.path()).replace_extension(".wld").string())
        .write(fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n", xPerSample, yPerSample, xPerLine, yPerLine,
                           x + (xPerSample + xPerLine) / 2, y + (yPerSample + yPerLine) / 2));
}

void translate(const OutputFile& scratch, const Format& format, const OutputFile& file, const Picture& picture,
               const std::vector<Fact>& record) {
    CPLStringList options;
    const bool declaresWhite =
        picture.range && !picture.bitsUnknown && (picture.range->high > 255) == (picture.type == StoredType::UInt16);
    if (declaresWhite && std::string_view(format.driver) == "PNM")
        options.SetNameValue("MAXVAL", fixedText(picture.range->high, 0).c_str());
    for (const char* option : format.options) options.AddString(option);
    std::string comment;
    for (const Fact& fact : record) comment += fact.label + '=' + fact.text + '\n';
    if (std::string_view(format.driver) == "JPEG") options.SetNameValue("COMMENT", comment.c_str());
    GDALDriver* driver = GetGDALDriverManager()->GetDriverByName(format.driver);
    if (driver == nullptr) throw FileError(file.path(), "this installation of GDAL cannot write the format");
    const GdalHandle source = openGdal(scratch.temporaryPath(), file.path());
    const GdalMessages messages;
    GDALDatasetUniquePtr copy(
        driver->CreateCopy(file.temporaryPath().c_str(), source.get(), FALSE, options.List(), nullptr, nullptr));
    const bool made = copy != nullptr;
    for (int band = 1; made && !picture.unit.empty() && band <= copy->GetRasterCount(); ++band)
        copy->GetRasterBand(band)->SetUnitType(picture.unit.c_str());
    copy.reset();
    messages.checkWritten(made, file.path());
    requireWhole(file, format.driver, *source);
}

}  // namespace

std::string base64Jpeg(View<const Argb> pixels) {
    const Size size = pixels.region.size();
    std::vector<std::uint8_t> bytes;
    for (int line = 0; line < size.lines; ++line) {
        for (int sample = 0; sample < size.samples; ++sample) {
            const Argb pixel = pixels.data[line * pixels.pitch + sample];
            const Argb ground = ((line / 8 + sample / 8) % 2 == 0 ? 0x99U : 0x77U) * (255 - (pixel >> 24)) / 255;
            for (const int shift : {16, 8, 0})
                bytes.push_back(static_cast<std::uint8_t>((pixel >> shift & 255) + ground));
        }
    }
    GDALDriverManager& drivers = *GetGDALDriverManager();
    const GDALDatasetUniquePtr memory(
        drivers.GetDriverByName("MEM")->Create("", size.samples, size.lines, 3, GDT_Byte, nullptr));
    const std::string name = "/vsimem/" + uniqueKey() + ".jpg";
    CPLStringList options;
    options.AddString("QUALITY=85");
    const bool made = memory->RasterIO(GF_Write, 0, 0, size.samples, size.lines, bytes.data(), size.samples, size.lines,
                                       GDT_Byte, 3, nullptr, 3, GSpacing{3} * size.samples, 1, nullptr) == CE_None &&
                      GDALDatasetUniquePtr(drivers.GetDriverByName("JPEG")->CreateCopy(
                          name.c_str(), memory.get(), FALSE, options.List(), nullptr, nullptr)) != nullptr;
    vsi_l_offset length = 0;
    const std::unique_ptr<GByte, decltype(&VSIFree)> file(VSIGetMemFileBuffer(name.c_str(), &length, TRUE), VSIFree);
    if (!made) throw Error("a thumbnail cannot be made: " + gdalMessage("GDAL failed"));
    return std::unique_ptr<char, decltype(&VSIFree)>(CPLBase64Encode(static_cast<int>(length), file.get()), VSIFree)
        .get();
}

std::vector<std::string> pictureExtensions() {
    std::vector<std::string> all{".tif", ".tiff"};
    for (const Format& format : formats()) all.insert(all.end(), format.extensions.begin(), format.extensions.end());
    return all;
}

void writePicture(const OutputFile& file, Picture picture, const std::vector<Fact>& record, Context& context) {
    picture = asStored(picture);
    const auto format = std::find_if(formats().begin(), formats().end(), [&](const Format& candidate) {
        return std::count(candidate.extensions.begin(), candidate.extensions.end(), file.extension()) > 0;
    });
    if (format == formats().end()) return writeGeoTiff(file, tiffOf(picture, record), context);
    narrow(picture, context);
    if (const std::string what = whyNot(*format, picture); !what.empty())
        throw FileError(file.path(),
                        "a " + file.extension() + " file cannot hold " + what + ". Write a .tif file instead");
    if (picture.shown.size() == 3) {
        picture.bands = {picture.bands[picture.shown[0]], picture.bands[picture.shown[1]],
                         picture.bands[picture.shown[2]]};
        picture.shown = {0, 1, 2};
    }
    // These formats are written in one go, from a file that GDAL can read in the order that it needs.
    const OutputFile scratch(file.path());
    writeGeoTiff(scratch, tiffOf(picture, record), context);
    translate(scratch, *format, file, picture, record);
    const std::string_view driver = format->driver;
    // GDAL takes a PNM's map grid from a world file alone.
    if (picture.grid.map() != nullptr && driver == "PNM") writeWorldFile(file, *picture.grid.map());
    const bool placed = picture.grid.isGeoreferenced() || !picture.grid.pixels()->rpc.empty();
    if (std::error_code ignored; !placed && !picture.packing && picture.unit.empty() &&
                                 (driver == "PNG" || (driver == "JPEG" && !picture.noData)))
        std::filesystem::remove(file.temporaryPath() + sidecarSuffix, ignored);
}

}  // namespace burstlens::io
