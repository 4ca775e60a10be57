#include "app/io/gdal/exif.h"

#include <algorithm>

// GDAL gives the tag of JPEG files alone. In all four formats it lies in a TIFF directory, which is little to read.
namespace burstlens {
namespace {

using namespace std::string_view_literals;

constexpr int orientationTag = 274;
constexpr int mostChunks = 1 << 16;
constexpr auto exifMark = "Exif\0\0"sv;

/// Beyond the file's end it gives nothing, and 0.
struct Bytes {
    const ByteSource& file;

    std::string text(std::int64_t at, std::int64_t count) const {
        if (at < 0 || at > file.size() - count) return {};
        std::string found(count, '\0');
        file.read(at, std::as_writable_bytes(std::span(found)), {});
        return found;
    }
    std::int64_t number(std::int64_t at, int count, bool bigEndian) const {
        std::string digits = text(at, count);
        if (!bigEndian) std::reverse(digits.begin(), digits.end());
        std::uint64_t value = 0;
        for (const char digit : digits) value = value << 8 | static_cast<unsigned char>(digit);
        return static_cast<std::int64_t>(value & ((std::uint64_t{1} << 56) - 1));
    }
};

int fromDirectory(Bytes bytes, std::int64_t start) {
    if (bytes.text(start, 6) == exifMark) start += 6;
    const bool big = bytes.text(start, 2) == "MM";
    const std::int64_t version = bytes.number(start + 2, 2, big);
    if ((!big && bytes.text(start, 2) != "II") || (version != 42 && version != 43)) return 1;
    const int word = version == 43 ? 8 : 4;
    const int countBytes = version == 43 ? 8 : 2;
    const std::int64_t directory = start + bytes.number(start + word, word, big);
    const std::int64_t entries = std::min<std::int64_t>(bytes.number(directory, countBytes, big), 512);
    for (std::int64_t index = 0; index < entries; ++index) {
        const std::int64_t entry = directory + countBytes + index * (4 + 2 * word);
        if (bytes.number(entry, 2, big) != orientationTag) continue;
        const std::int64_t value = bytes.number(entry + 4 + word, bytes.number(entry + 2, 2, big) == 4 ? 4 : 2, big);
        return value >= 1 && value <= 8 ? static_cast<int>(value) : 1;
    }
    return 1;
}

}  // namespace

int exifOrientation(const ByteSource& file) {
    const Bytes bytes{file};
    const bool jpeg = bytes.text(0, 2) == "\xFF\xD8";
    const bool png = bytes.text(1, 3) == "PNG";
    if (!jpeg && !png && bytes.text(8, 4) != "WEBP") return fromDirectory(bytes, 0);
    std::int64_t at = jpeg ? 2 : png ? 8 : 12;
    for (int chunk = 0; chunk < mostChunks && at < file.size(); ++chunk) {
        if (jpeg) {
            const std::int64_t marker = bytes.number(at, 2, true);
            if (marker == 0xFFE1 && bytes.text(at + 4, 6) == exifMark) return fromDirectory(bytes, at + 4);
            if (marker < 0xFF00 || marker == 0xFFDA) break;  // The scan starts.
            at += marker == 0xFFFF ? 1 : 2 + bytes.number(at + 2, 2, true);
        } else {
            if (bytes.text(at + (png ? 4 : 0), 4) == (png ? "eXIf" : "EXIF")) return fromDirectory(bytes, at + 8);
            at += png ? 12 + bytes.number(at, 4, true) : 8 + (bytes.number(at + 4, 4, false) + 1) / 2 * 2;
        }
    }
    return 1;
}

}  // namespace burstlens
