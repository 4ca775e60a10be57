#include "app/io/sicd/nitf_segments.h"

#include <fmt/format.h>
#include <string>

#include "app/engine/file_error.h"
#include "app/engine/text.h"

namespace burstlens::io {

NitfSegments readNitfSegments(const ByteSource& file) {
    constexpr std::size_t longestLists = 64 << 10;
    const std::string header = readStart(file, longestLists);
    std::size_t at = 354;  // The header's length, which the lists of segments follow.
    const auto nextNumber = [&](std::size_t digits) {
        const std::string text = at + digits <= header.size() ? header.substr(at, digits) : "";
        if (text.empty() || text.find_first_not_of("0123456789") != std::string::npos)
            throw FileError(file.name(), "the NITF header is truncated or damaged");
        at += digits;
        return std::int64_t{std::stoll(text)};
    };
    std::int64_t end = nextNumber(6);
    const auto nextList = [&](std::size_t subheaderDigits, std::size_t dataDigits) {
        std::vector<NitfSegment> segments(nextNumber(3));
        for (NitfSegment& segment : segments) {
            segment.offset = end + nextNumber(subheaderDigits);
            segment.bytes = nextNumber(dataDigits);
            end = segment.offset + segment.bytes;
        }
        return segments;
    };

    NitfSegments segments{.images = nextList(6, 10)};
    nextList(4, 6);  // Graphics.
    nextNumber(3);   // Reserved.
    nextList(4, 5);  // Texts.
    segments.extensions = nextList(4, 9);
    if (end > file.size())
        throw FileError(file.name(), fmt::format("the file is truncated: its segments take {} bytes, and it has {}",
                                                 countText(end), countText(file.size())));
    return segments;
}

}  // namespace burstlens::io
