#include "app/io/files/tar_archive.h"

#include <archive.h>
#include <archive_entry.h>

#include "app/engine/file_error.h"
#include "app/engine/text.h"

namespace burstlens::io {
namespace {

constexpr int tarBlockBytes = 512;
constexpr std::size_t mostTarMembers = 10000;

}  // namespace

std::map<std::string, ByteRange> listTarMembers(const ByteSource& file) {
    const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(), archive_read_free);
    archive_read_support_format_tar(reader.get());
    if (archive_read_open_filename(reader.get(), file.name().c_str(), tarBlockBytes) != ARCHIVE_OK)
        throw FileError(file.name(), "this is not an uncompressed tar archive");
    std::map<std::string, ByteRange> members;
    while (members.size() < mostTarMembers) {
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(reader.get(), &entry);
        if (status == ARCHIVE_EOF) break;
        const std::int64_t position = archive_filter_bytes(reader.get(), 0);
        // A warning only says that a name is not in the locale's encoding.
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
            if (position + tarBlockBytes > file.size()) throw FileError(file.name(), "the archive is truncated");
            throw FileError(file.name(), "the archive is damaged before byte " + countText(position));
        }
        const char* name = archive_entry_pathname(entry);
        if (archive_entry_filetype(entry) != AE_IFREG || name == nullptr) continue;
        if (archive_entry_sparse_count(entry) > 0)
            throw FileError(file.name(), std::string(name) + " is stored as a sparse file. Unpack the archive first");
        const std::int64_t bytes = archive_entry_size(entry);
        if (bytes > file.size() - position) throw FileError(file.name(), "the archive is truncated");
        members[name] = {.start = position, .bytes = bytes};
    }
    return members;
}

}  // namespace burstlens::io
