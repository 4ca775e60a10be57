#include "app/io/gdal/exif.h"

#include <tiffio.h>

#include <exiv2/exif.hpp>
#include <exiv2/image.hpp>
#include <filesystem>

namespace burstlens::io {
namespace {

constexpr int upright = 1;

/// Reads the tag of a JPEG, PNG or WebP file. In HEIF and JPEG 2000, the container says how the picture lies.
int photographOrientation(const std::string& path) {
    try {
        const auto image = Exiv2::ImageFactory::open(path);
        const std::string type = image->mimeType();
        if (type != "image/jpeg" && type != "image/png" && type != "image/webp") return upright;
        image->readMetadata();
        const auto tag = image->exifData().findKey(Exiv2::ExifKey("Exif.Image.Orientation"));
        if (tag == image->exifData().end()) return upright;
        const float value = tag->toFloat();
        return value >= 1 && value <= 8 ? static_cast<int>(value) : upright;
    } catch (const std::exception&) {
        // A format that Exiv2 does not know, or damaged metadata, must not keep the pixels from opening.
        return upright;
    }
}

}  // namespace

int exifOrientation(const ByteSource& file) {
    // Exiv2 would take a relative name such as "http://a.jpg" for a URL, and "-" for the standard input.
    const std::string path = std::filesystem::absolute(file.name()).string();

    // TIFF goes to libtiff, since Exiv2 reads no BigTIFF, and maps all of any other TIFF into memory.
    const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(TIFFOpen(path.c_str(), "rmO"), TIFFClose);
    if (!tiff) return photographOrientation(path);
    std::uint16_t orientation = upright;
    TIFFGetField(tiff.get(), TIFFTAG_ORIENTATION, &orientation);
    return orientation;
}

}  // namespace burstlens::io
