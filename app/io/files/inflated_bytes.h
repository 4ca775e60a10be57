#pragma once

#include "app/io/files/byte_source.h"

namespace burstlens::io {

/// A member of a zip archive, as its directory describes it.
struct ZipMember {
    std::string name;
    std::int64_t offset = 0;  ///< Of its data in the archive.
    std::int64_t storedBytes = 0;
    std::int64_t bytes = 0;
    std::uint32_t checksum = 0;
};

/// A deflated member, with random access. The decoder's state is kept at even steps, so nothing is inflated from
/// its start twice. Its checksum is verified as soon as reading nears its end.
ByteSourcePtr inflatedBytes(const ByteSourcePtr& archive, const ZipMember& member, const std::string& shownAs);

}  // namespace burstlens::io
