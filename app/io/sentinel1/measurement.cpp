#include "app/io/sentinel1/measurement.h"

#include <fmt/format.h>
#include <tiffio.h>

#include <cstring>
#include <filesystem>

#include "app/engine/file_error.h"
#include "app/engine/key.h"
#include "app/engine/opening_watch.h"
#include "app/io/gdal/gdal_access.h"
#include "app/io/raw_source.h"
#include "app/model/product.h"

namespace burstlens::io {
namespace {

/// What libtiff reads through.
struct TiffInput {
    const ByteSource& bytes;
    std::int64_t position = 0;
    std::exception_ptr error;
    std::int64_t inflated = 0;  ///< How far `approach` has come.

    /// An early product's directory is at the end of its TIFF, and in a zip all before it has to be inflated. Going
    /// there in steps costs no more, and lets the user watch and cancel.
    void approach() {
        constexpr std::int64_t stepBytes = 4 << 20;
        if (inflated + stepBytes < position && !bytes.seeksCheaply()) bytes.expect(0, position);
        while (inflated + stepBytes < position && !bytes.seeksCheaply()) {
            OpeningWatch::checkpoint(
                {.activity = "Unzipping " + std::filesystem::path(bytes.name()).filename().string(),
                 .fraction = static_cast<double>(inflated) / static_cast<double>(bytes.size())});
            inflated += stepBytes;
            std::byte skipped{};
            bytes.read(inflated, {&skipped, 1}, {});
        }
    }

    static TiffInput& of(thandle_t handle) { return *static_cast<TiffInput*>(handle); }

    static tmsize_t read(thandle_t handle, void* to, tmsize_t wanted) {
        TiffInput& input = of(handle);
        const std::int64_t count = std::min<std::int64_t>(wanted, input.bytes.size() - input.position);
        if (input.position < 0 || count <= 0) return 0;
        if (input.error) return -1;
        try {
            input.approach();
            input.bytes.read(input.position, {static_cast<std::byte*>(to), static_cast<std::size_t>(count)}, {});
        } catch (...) {
            input.error = std::current_exception();
            return -1;
        }
        input.position += count;
        return count;
    }

    static toff_t seek(thandle_t handle, toff_t offset, int from) {
        TiffInput& input = of(handle);
        const toff_t origin = from == SEEK_SET ? 0 : from == SEEK_CUR ? input.position : input.bytes.size();
        input.position = static_cast<std::int64_t>(origin + offset);
        return input.position;
    }
};

/// The layout of a TIFF as the mission writes it: CInt16, uncompressed, in strips that follow each other. The
/// annotation's byte offsets would be quicker to get, and wrong for a file that another program has rewritten.
std::optional<RawLayout> plainLayoutOf(const ByteSource& bytes) {
    TiffInput input{bytes};
    const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(
        TIFFClientOpen(
            "measurement", "rmc", &input, TiffInput::read, [](thandle_t, void*, tmsize_t) -> tmsize_t { return -1; },
            TiffInput::seek, [](thandle_t) { return 0; },
            [](thandle_t handle) -> toff_t { return TiffInput::of(handle).bytes.size(); }, nullptr, nullptr),
        TIFFClose);
    if (input.error) std::rethrow_exception(input.error);
    if (!tiff) throw FileError(bytes.name(), "the TIFF is truncated or damaged");
    const auto field = [&](auto value, ttag_t tag) {
        TIFFGetFieldDefaulted(tiff.get(), tag, &value);
        return value;
    };
    if (TIFFIsTiled(tiff.get()) != 0 || field(std::uint16_t{}, TIFFTAG_COMPRESSION) != COMPRESSION_NONE ||
        field(std::uint16_t{}, TIFFTAG_SAMPLEFORMAT) != SAMPLEFORMAT_COMPLEXINT ||
        field(std::uint16_t{}, TIFFTAG_BITSPERSAMPLE) != 32 || field(std::uint16_t{}, TIFFTAG_SAMPLESPERPIXEL) != 1) {
        return std::nullopt;
    }
    const Size size = checkedSize(field(std::uint32_t{}, TIFFTAG_IMAGELENGTH),
                                  field(std::uint32_t{}, TIFFTAG_IMAGEWIDTH), bytes.name());
    const std::uint64_t lineBytes = size.samples * sizeof(CInt16);
    const std::uint64_t stripBytes = lineBytes * field(std::uint32_t{}, TIFFTAG_ROWSPERSTRIP);
    const std::uint64_t first = TIFFGetStrileOffset(tiff.get(), 0);
    if (first == 0 || first > static_cast<std::uint64_t>(bytes.size())) return std::nullopt;
    for (std::uint32_t strip = 1; strip < TIFFNumberOfStrips(tiff.get()); ++strip) {
        if (TIFFGetStrileOffset(tiff.get(), strip) != first + strip * stripBytes) return std::nullopt;
    }
    return RawLayout{size, SampleType::CInt16, static_cast<std::int64_t>(first), static_cast<std::int64_t>(lineBytes),
                     TIFFIsBigEndian(tiff.get()) != 0 ? std::endian::big : std::endian::little};
}

class ValidSamples : public Source {
public:
    ValidSamples(SourcePtr stored, std::vector<ValidSpan> valid)
        : Source(stored->size(), stored->type(), makeKey("valid samples", stored, valid)),
          stored_(std::move(stored)),
          valid_(std::move(valid)) {}

    void readOnHost(AnyView out, const CancelToken& cancel) const override {
        stored_->readOnHost(out, cancel);
        const Region region = out.region;
        for (int line = region.line; line < region.endLine(); ++line) {
            const int first = std::clamp(valid_[line].first, region.sample, region.endSample());
            const int end = std::clamp(valid_[line].last + 1, first, region.endSample());
            std::memset(out.pointer(line, region.sample), 0, (first - region.sample) * bytesOf(type()));
            std::memset(out.pointer(line, end), 0, (region.endSample() - end) * bytesOf(type()));
        }
    }

    void expect(Region region) const override { stored_->expect(region); }
    bool readsInParallel() const override { return stored_->readsInParallel(); }
    int blockLines() const override { return stored_->blockLines(); }
    bool seeksCheaply() const override { return stored_->seeksCheaply(); }

private:
    SourcePtr stored_;
    std::vector<ValidSpan> valid_;
};

}  // namespace

SourcePtr openMeasurement(const Container& container, const std::string& name, Size size,
                          std::vector<ValidSpan> valid) {
    const ByteSourcePtr bytes = container.open(name);
    const auto layout = plainLayoutOf(*bytes);
    SourcePtr stored = layout ? makeRawSource(bytes, *layout)
                              : makeGdalSource(*openGdal(container.gdalName(name), bytes->name()), 1, bytes->name());
    if (stored->size() != size) {
        throw FileError(bytes->name(), fmt::format("the image is {}, and its annotation says {}",
                                                   sizeText(stored->size()), sizeText(size)));
    }
    if (valid.empty()) return stored;
    if (!isComplex(stored->type())) throw FileError(bytes->name(), "the samples of an SLC product must be complex");
    return std::make_shared<ValidSamples>(stored, std::move(valid));
}

}  // namespace burstlens::io
