#include <isa-l/igzip_lib.h>
#include <minizip/zip.h>

#include <filesystem>

#include "app/demos/synthetic_product.h"
#include "app/engine/file_error.h"
#include "app/io/files/container.h"

namespace burstlens::demos {
namespace {

/// ISA-L deflates, because zlib would take a minute over a subswath. False if a write fails.
bool addMember(zipFile zip, const std::string& name, const io::ByteSource& bytes) {
    constexpr std::int64_t step = 1 << 20;
    std::vector<std::uint8_t> in(step);
    std::vector<std::uint8_t> out(2 * step);
    std::vector<std::uint8_t> tables(ISAL_DEF_LVL1_DEFAULT);
    const auto stream = std::make_unique<isal_zstream>();
    isal_deflate_init(stream.get());
    stream->level = 1;
    stream->level_buf = tables.data();
    stream->level_buf_size = static_cast<std::uint32_t>(tables.size());
    uLong checksum = 0;
    bool written = zipOpenNewFileInZip2_64(zip, name.c_str(), nullptr, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED, 1,
                                           1, 1) == ZIP_OK;
    for (std::int64_t at = 0; written && stream->internal_state.state != ZSTATE_END;) {
        if (stream->avail_in == 0 && stream->end_of_stream == 0) {
            const auto count = static_cast<std::uint32_t>(std::min(step, bytes.size() - at));
            bytes.read(at, std::as_writable_bytes(std::span(in).first(count)), {});
            checksum = crc32(checksum, in.data(), count);
            at += count;
            stream->next_in = in.data();
            stream->avail_in = count;
            stream->end_of_stream = at == bytes.size() ? 1 : 0;
        }
        stream->next_out = out.data();
        stream->avail_out = static_cast<std::uint32_t>(out.size());
        written = isal_deflate(stream.get()) == COMP_OK &&
                  zipWriteInFileInZip(zip, out.data(), out.size() - stream->avail_out) == ZIP_OK;
    }
    return written && zipCloseFileInZipRaw64(zip, bytes.size(), checksum) == ZIP_OK;
}

}  // namespace

void zipFolder(const std::string& folder, const std::string& zip) {
    const auto container = io::openContainer(folder);
    const std::string root = std::filesystem::path(folder).filename().string() + '/';
    const auto close = [](zipFile file) { return zipClose(file, nullptr); };
    std::unique_ptr<void, decltype(close)> archive(zipOpen64(zip.c_str(), APPEND_STATUS_CREATE), close);
    bool written = archive != nullptr;
    for (const std::string& name : container->names())
        written = written && addMember(archive.get(), root + name, *container->open(name));
    if (!written || close(archive.release()) != ZIP_OK) throw FileError(zip, "cannot be written");
}

}  // namespace burstlens::demos
