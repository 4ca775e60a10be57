#include "app/io/raw_source.h"

#include <fmt/format.h>

#include "app/engine/file_error.h"
#include "app/engine/key.h"
#include "app/engine/text.h"

namespace burstlens::io {
namespace {

template <std::size_t Width>
void reverseWords(std::span<std::byte> bytes) {
    for (std::size_t at = 0; at < bytes.size(); at += Width) {
        for (std::size_t i = 0; i < Width / 2; ++i) std::swap(bytes[at + i], bytes[at + Width - 1 - i]);
    }
}

void reverseByteOrder(std::span<std::byte> bytes, SampleType type) {
    if (type == SampleType::CInt16) {
        reverseWords<2>(bytes);
    } else {
        reverseWords<4>(bytes);
    }
}

class RawSource : public Source {
public:
    RawSource(ByteSourcePtr bytes, const RawLayout& layout)
        : Source(layout.size, layout.type, makeKey("raw", bytes, layout)), bytes_(std::move(bytes)), layout_(layout) {}

    void readOnHost(AnyView out, const CancelToken& cancel) const override {
        const Region region = out.region;
        const bool contiguous = out.lineBytes() == layout_.lineBytes && out.pitchBytes() == layout_.lineBytes;
        const int linesAtOnce = contiguous ? region.lines : 1;
        for (int line = region.line; line < region.endLine(); line += linesAtOnce) {
            const std::span run(out.pointer(line, region.sample), out.lineBytes() * linesAtOnce);
            bytes_->read(layout_.offset + line * layout_.lineBytes + region.sample * bytesOf(type()), run, cancel);
            if (layout_.byteOrder != std::endian::native) reverseByteOrder(run, type());
        }
    }

    void expect(Region region) const override {
        bytes_->expect(layout_.offset + region.line * layout_.lineBytes, region.lines * layout_.lineBytes);
    }

    bool seeksCheaply() const override { return bytes_->seeksCheaply(); }

private:
    ByteSourcePtr bytes_;
    RawLayout layout_;
};

}  // namespace

SourcePtr makeRawSource(const ByteSourcePtr& bytes, const RawLayout& layout) {
    if (bytes->size() < layout.end()) throwWrongLength(bytes->name(), bytes->size(), layout.end(), layout.size);
    return std::make_shared<RawSource>(bytes, layout);
}

void throwWrongLength(const std::string& path, std::int64_t length, std::int64_t needed, Size size) {
    throw FileError(path, fmt::format("{}: {} samples take {} bytes, and it has {}",
                                      std::string(length < needed ? "the file is truncated, or its header is wrong"
                                                                  : "the header does not fit the file"),
                                      sizeText(size), countText(needed), countText(length)));
}

}  // namespace burstlens::io
