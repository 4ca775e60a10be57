#pragma once

#include "app/io/files/deflate_stream.h"

/// The seek points of large zip members, kept in the user's cache so that a later run can start anywhere. The cache
/// only saves time: a file that is missing, damaged or cannot be written is passed over without a word.
namespace burstlens::io {

/// All spans of a member in order, or none.
std::vector<DeflateSpan> loadSeekIndex(const ZipMember& member);

/// `spans` cover the member, and have been verified against its checksum. The least recently used indexes are removed
/// once the folder holds more than `mostBytes`.
void saveSeekIndex(const ZipMember& member, const std::vector<DeflateSpan>& spans, std::int64_t mostBytes = 512 << 20);

}  // namespace burstlens::io
