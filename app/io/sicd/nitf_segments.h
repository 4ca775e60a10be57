#pragma once

#include <vector>

#include "app/io/files/byte_source.h"

namespace burstlens::io {

/// Where the data of one segment lies in a NITF file.
struct NitfSegment {
    std::int64_t offset = 0;
    std::int64_t bytes = 0;
};

struct NitfSegments {
    std::vector<NitfSegment> images;
    std::vector<NitfSegment> extensions;  ///< The data extensions, which hold XML.
};

/// From the header of a NITF 2.1 file. Throws FileError, also if the file is shorter than its segments.
NitfSegments readNitfSegments(const ByteSource& file);

}  // namespace burstlens::io
