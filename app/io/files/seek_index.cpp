#include "app/io/files/seek_index.h"

#include <fmt/format.h>
#include <isa-l/crc.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>

#include "app/engine/md5.h"
#include "app/io/files/user_cache.h"
#include "gpu/runtime/errors.h"

namespace burstlens::io {
namespace {

namespace fs = std::filesystem;

/// Goes into the file's name, so that releases with different formats leave each other's files alone.
constexpr int seekIndexVersion = 1;
/// A smaller member is inflated in a few hundredths of a second.
constexpr std::int64_t smallestIndexedMember = 32 << 20;

/// The file holds one of these for each span, each followed by its window.
struct SpanRecord {
    std::int64_t bit = 0;
    std::int64_t bytes = 0;
    std::int64_t windowBytes = 0;
    std::uint32_t checksum = 0;
    std::uint32_t recordChecksum = 0;  ///< Of the members above and the window.

    std::uint32_t checksumWith(const std::vector<std::byte>& window) const {
        const std::uint32_t own =
            crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(this), offsetof(SpanRecord, recordChecksum));
        return crc32_gzip_refl(own, reinterpret_cast<const unsigned char*>(window.data()), window.size());
    }
    bool isPossible(const ZipMember& member) const {
        return bit >= 0 && bit / 8 < member.storedBytes && bytes >= 0 && bytes <= DeflateSpan::mostBytes &&
               windowBytes >= 0 && windowBytes <= SeekPoint::windowBytes;
    }
};

/// Named after the member's entry in the zip's directory, so that a zip keeps its index when it is moved or copied.
fs::path seekIndexPath(const ZipMember& member) {
    const std::string identity =
        fmt::format("{} {} {} {} {}", member.name, member.offset, member.storedBytes, member.bytes, member.checksum);
    return fs::path(cacheFolder("zips")) / fmt::format("{}.v{}", md5Of(identity), seekIndexVersion);
}

std::vector<DeflateSpan> readSeekIndex(const fs::path& path, const ZipMember& member) {
    std::ifstream file(path, std::ios::binary);
    std::vector<DeflateSpan> spans;
    std::int64_t bytes = 0;
    uLong checksum = 0;
    for (SpanRecord record; file.read(reinterpret_cast<char*>(&record), sizeof(record));) {
        if (!record.isPossible(member)) return {};
        const auto start = std::make_shared<SeekPoint>(SeekPoint{.bit = record.bit});
        start->window.resize(record.windowBytes);
        file.read(reinterpret_cast<char*>(start->window.data()), record.windowBytes);
        if (!file || record.checksumWith(start->window) != record.recordChecksum) return {};
        if (!spans.empty()) spans.back().end = start;
        spans.push_back({.start = start, .bytes = record.bytes, .checksum = record.checksum});
        bytes += record.bytes;
        checksum = crc32_combine(checksum, record.checksum, record.bytes);
    }
    if (bytes != member.bytes || checksum != member.checksum) return {};
    return spans;
}

bool writeSeekIndex(const fs::path& path, const std::vector<DeflateSpan>& spans) {
    std::ofstream file(path, std::ios::binary);
    for (const DeflateSpan& span : spans) {
        const std::vector<std::byte>& window = span.start->window;
        SpanRecord record{span.start->bit, span.bytes, std::ssize(window), span.checksum};
        record.recordChecksum = record.checksumWith(window);
        file.write(reinterpret_cast<const char*>(&record), sizeof(record));
        file.write(reinterpret_cast<const char*>(window.data()), std::ssize(window));
    }
    return static_cast<bool>(file.flush());
}

void removeOldestIndexes(const fs::path& folder, std::int64_t mostBytes) {
    std::multimap<fs::file_time_type, fs::directory_entry, std::greater<>> newestFirst;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder))
        newestFirst.emplace(entry.last_write_time(), entry);
    std::int64_t bytes = 0;
    for (const auto& [time, entry] : newestFirst) {
        bytes += static_cast<std::int64_t>(entry.file_size());
        if (bytes > mostBytes) fs::remove(entry.path());
    }
}

}  // namespace

std::vector<DeflateSpan> loadSeekIndex(const ZipMember& member) {
    if (member.bytes < smallestIndexedMember) return {};
    try {
        const fs::path path = seekIndexPath(member);
        std::error_code ignored;
        if (!fs::is_regular_file(path, ignored)) return {};
        fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
        return readSeekIndex(path, member);
    } catch (const Error&) {
        return {};  // There is no cache folder.
    }
}

void saveSeekIndex(const ZipMember& member, const std::vector<DeflateSpan>& spans, std::int64_t mostBytes) {
    // A decoder's own state would not suit another version of the library.
    const auto startsWithinBlock = [](const DeflateSpan& span) { return span.start->withinBlock != nullptr; };
    if (member.bytes < smallestIndexedMember || std::ranges::any_of(spans, startsWithinBlock)) return;
    try {
        const fs::path path = seekIndexPath(member);
        const fs::path unfinished = fmt::format("{}.{}.part", path.string(), gettid());
        if (writeSeekIndex(unfinished, spans)) fs::rename(unfinished, path);
        fs::remove(unfinished);
        removeOldestIndexes(path.parent_path(), mostBytes);
    } catch (const std::runtime_error&) {
        // The cache is read-only or full, or another process has just tidied it.
    }
}

}  // namespace burstlens::io
