#pragma once

#include <map>

#include "app/io/files/byte_source.h"

namespace burstlens::io {

/// Part of a file.
struct ByteRange {
    std::int64_t start = 0;
    std::int64_t bytes = 0;
};

/// Where each regular file lies in an uncompressed tar archive, by name. Throws FileError.
std::map<std::string, ByteRange> listTarMembers(const ByteSource& file);

}  // namespace burstlens::io
