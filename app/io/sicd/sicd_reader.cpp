// SICD: a NITF file of complex samples, whose rows are range and whose columns are azimuth.
#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <memory>
#include <numbers>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/engine/file_error.h"
#include "app/io/gdal/gdal_access.h"
#include "app/io/gdal/gdal_reader.h"
#include "app/io/sicd/nitf_segments.h"
#include "app/io/text/xml.h"

namespace burstlens::io {
namespace {

enum class SicdPixel { Floats, Shorts, AmplitudeAndPhase };

struct SicdLayout {
    Size size;  ///< Ours: a line is one of the file's columns.
    SicdPixel pixel = SicdPixel::Floats;
    std::vector<NitfSegment> segments;  ///< Each has some whole rows.
    std::vector<float> amplitudes;      ///< For each byte of amplitude.
    bool conjugates = false;

    std::int64_t pixelBytes() const { return std::array{8, 4, 2}.at(static_cast<std::size_t>(pixel)); }
    std::int64_t rowBytes() const { return size.lines * pixelBytes(); }
};

class SicdSource : public Source {
public:
    SicdSource(ByteSourcePtr bytes, SicdLayout layout)
        : Source(layout.size, SampleType::CFloat32, makeKey("SICD", bytes, layout)),
          bytes_(std::move(bytes)),
          layout_(std::move(layout)) {}

    void readOnHost(AnyView out, const CancelToken& cancel) const override {
        const std::int64_t pixelBytes = layout_.pixelBytes();
        std::vector<std::byte> stored(out.region.lines * pixelBytes);
        const View<CFloat32> pixels = out.as<CFloat32>();
        for (int sample = out.region.sample; sample < out.region.endSample(); ++sample) {
            bytes_->read(offsetOfRow(sample) + out.region.line * pixelBytes, stored, cancel);
            for (int index = 0; index < out.region.lines; ++index) {
                const CFloat32 z = decode(&stored[index * pixelBytes]);
                pixels.at(out.region.line + index, sample) = {z.re, layout_.conjugates ? -z.im : z.im};
            }
        }
    }

    /// Each row of the file takes a read of its own, however few lines are wanted.
    int blockLines() const override { return 128; }

private:
    std::int64_t offsetOfRow(int row) const {
        std::int64_t offset = row * layout_.rowBytes();
        auto segment = layout_.segments.begin();
        for (; offset >= segment->bytes; ++segment) offset -= segment->bytes;
        return segment->offset + offset;
    }

    template <class T>
    static T bigEndianAt(const std::byte* stored) {
        std::array<std::byte, sizeof(T)> bytes{};
        std::reverse_copy(stored, stored + sizeof(T), bytes.begin());
        return std::bit_cast<T>(bytes);
    }

    CFloat32 decode(const std::byte* stored) const {
        if (layout_.pixel == SicdPixel::Floats) return {bigEndianAt<float>(stored), bigEndianAt<float>(stored + 4)};
        if (layout_.pixel == SicdPixel::Shorts)
            return toFloat(CInt16{bigEndianAt<std::int16_t>(stored), bigEndianAt<std::int16_t>(stored + 2)});
        const float amplitude = layout_.amplitudes[std::to_integer<std::size_t>(stored[0])];
        const float phase = static_cast<float>(std::to_integer<int>(stored[1])) * std::numbers::pi_v<float> / 128;
        return {amplitude * std::cos(phase), amplitude * std::sin(phase)};
    }

    ByteSourcePtr bytes_;
    SicdLayout layout_;
};

std::string readSegmentStart(const ByteSource& file, NitfSegment segment, std::int64_t most) {
    std::string text(std::min(segment.bytes, most), '\0');
    file.read(segment.offset, std::as_writable_bytes(std::span(text)), {});
    return text;
}

SicdLayout readSicdLayout(const XmlNode& root, const std::vector<NitfSegment>& images) {
    const XmlNode data = root.child("ImageData");
    const std::array types{"RE32F_IM32F", "RE16I_IM16I", "AMP8I_PHS8I"};
    const auto* const type = std::ranges::find(types, data.text("PixelType"));
    if (type == types.end()) root.fail("its PixelType is none of SICD's three");
    // A sign of −1 gives a longer range the lower phase, as in all our other formats.
    SicdLayout layout{.size = checkedSize(data.integer("NumCols"), data.integer("NumRows"), root.file()),
                      .pixel = static_cast<SicdPixel>(type - types.begin()),
                      .segments = images,
                      .amplitudes = std::vector<float>(256),
                      .conjugates = root.number("Grid/Row/Sgn") > 0};
    std::iota(layout.amplitudes.begin(), layout.amplitudes.end(), 0.0F);
    for (const XmlNode& entry : data.children("AmpTable", "Amplitude"))
        layout.amplitudes[entry.raw().attribute("index").as_uint() % 256] = static_cast<float>(entry.number("."));

    std::int64_t bytes = 0;
    for (const NitfSegment& image : images) bytes += image.bytes % layout.rowBytes() == 0 ? image.bytes : 0;
    if (bytes != layout.size.samples * layout.rowBytes())
        root.fail(fmt::format("its image segments do not hold the {} rows of {} uncompressed samples that its XML says",
                              layout.size.samples, layout.size.lines));
    return layout;
}

Grid readSicdGrid(const XmlNode& root, Size size) {
    const bool isSlant = root.textOr("Grid/ImagePlane", {}) == "SLANT" && root.has("SCPCOA/GrazeAng");
    const double grazing = isSlant ? std::clamp(root.number("SCPCOA/GrazeAng"), 0.0, 89.0) * std::numbers::pi / 180 : 0;
    const PixelSpacing spacing{root.number("Grid/Col/SS"), root.number("Grid/Row/SS") / std::cos(grazing)};
    std::vector<ControlPoint> corners;
    for (const XmlNode& corner : root.children("GeoData/ImageCorners", "ICP")) {
        const std::string_view name =
            corner.raw().attribute("index").value();  // Such as 2:FRLC, for first row and last column.
        corners.push_back({.line = name.ends_with("LC") ? size.lines - 0.5 : 0.5,
                           .sample = name.find("LR") != std::string_view::npos ? size.samples - 0.5 : 0.5,
                           .x = corner.number("Lon"),
                           .y = corner.number("Lat")});
    }
    if (corners.size() != 4) corners.clear();
    return makeControlPointGrid(corners, spacing.line > 0 && spacing.sample > 0 ? std::optional(spacing) : std::nullopt,
                                size);
}

Product readSicd(const Candidate& file) {
    const ByteSourcePtr bytes = openBytes(file.path);
    const NitfSegments segments = readNitfSegments(*bytes);
    const auto holds = [&](const char* root) {
        return std::ranges::find_if(segments.extensions, [&](NitfSegment extension) {
            return readSegmentStart(*bytes, extension, 256).find(root) != std::string::npos;
        });
    };
    // A derived picture, SIDD, carries the XML of the SICD that it was made from.
    const auto extension = holds("<SICD");
    if (extension == segments.extensions.end() || holds("<SIDD") != segments.extensions.end())
        return openWithGdal(file.path);

    const XmlFile xml(readSegmentStart(*bytes, *extension, largestText), file.path);
    const SicdLayout layout = readSicdLayout(xml.root(), segments.images);
    const Field samples{std::make_shared<SicdSource>(bytes, layout), readSicdGrid(xml.root(), layout.size)};
    std::string polarisation = xml.root().textOr("ImageFormation/TxRcvPolarizationProc", {});
    std::erase(polarisation, ':');
    RadarChannel channel = RadarChannel::of(polarisation.size() == 2 ? polarisation : "image", samples,
                                            layout.pixel == SicdPixel::Shorts ? "CInt16" : "CFloat32");
    if (polarisation.size() == 2) channel.polarisation = polarisation;
    return makeProduct(file.path, "SICD", {channel}, {});
}

}  // namespace

Reader sicdReader() {
    return {.name = "SICD",
            .recognises = [](const Candidate& file) { return file.start.starts_with("NITF02.10"); },
            .open = readSicd,
            .extensions = {".nitf", ".ntf"}};
}

}  // namespace burstlens::io
