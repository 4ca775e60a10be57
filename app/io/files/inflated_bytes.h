#pragma once

#include "app/io/files/deflate_stream.h"

namespace burstlens::io {

/// A deflated member, with random access. The first pass over it uses every core, and leaves seek points in memory and
/// in the user's cache. A read that ends in the member's last eighth waits until its checksum has been verified.
ByteSourcePtr inflatedBytes(const ByteSourcePtr& archive, const ZipMember& member, const std::string& shownAs);

}  // namespace burstlens::io
