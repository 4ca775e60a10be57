#pragma once

#include <bit>

#include "app/engine/source.h"
#include "app/io/files/byte_source.h"

namespace burstlens::io {

/// Uncompressed lines at even steps in a file.
struct RawLayout {
    Size size;
    SampleType type = SampleType::CInt16;
    std::int64_t offset = 0;     ///< Of the first sample.
    std::int64_t lineBytes = 0;  ///< From one line to the next.
    std::endian byteOrder = std::endian::little;

    std::int64_t end() const { return offset + (size.lines - 1) * lineBytes + size.samples * bytesOf(type); }
};

/// Throws FileError if the file is too short.
SourcePtr makeRawSource(const ByteSourcePtr& bytes, const RawLayout& layout);

/// The error for a file that is not as long as its header says.
[[noreturn]] void throwWrongLength(const std::string& path, std::int64_t length, std::int64_t needed, Size size);

}  // namespace burstlens::io
