#include "app/io/files/byte_source.h"

#include <cpl_conv.h>
#include <cpl_string.h>

#include <cerrno>
#include <filesystem>
#include <fstream>

#include "app/engine/file_error.h"
#include "app/engine/text.h"
#include "app/io/files/file_stamp.h"
#include "app/io/files/handle_pool.h"
#include "app/io/files/input_files.h"

namespace burstlens {
namespace {

class FileBytes : public ByteSource {
public:
    FileBytes(const std::string& path, std::int64_t size)
        : ByteSource(path, size), stamp_(path), files_([path] { return open(path); }) {
        files_.borrow();
    }

    void read(std::int64_t offset, std::span<std::byte> out, const CancelToken&) const override {
        const auto file = files_.borrow();
        file->clear();
        file->seekg(offset).read(reinterpret_cast<char*>(out.data()), std::ssize(out));
        stamp_.check();
        if (!*file) {
            throw FileError(name(),
                            "the file is truncated or unreadable before byte " + countText(offset + std::ssize(out)));
        }
    }

private:
    static std::shared_ptr<std::ifstream> open(const std::string& path) {
        auto file = std::make_shared<std::ifstream>(path, std::ios::binary);
        if (!*file) throw FileError(path, lowerCase(std::generic_category().message(errno)));
        return file;
    }

    FileStamp stamp_;
    HandlePool<std::ifstream> files_;
};

}  // namespace

ByteSourcePtr openBytes(const std::string& path) {
    std::error_code error;
    const auto size = std::filesystem::file_size(path, error);
    if (error) throw FileError(path, lowerCase(error.message()));
    InputFiles::note(path);
    return std::make_shared<FileBytes>(path, static_cast<std::int64_t>(size));
}

std::string readStart(const ByteSource& bytes, std::int64_t count) {
    std::string text(std::min(count, bytes.size()), '\0');
    if (!text.empty()) bytes.read(0, std::as_writable_bytes(std::span(text)), {});
    return text;
}

std::string readText(const ByteSource& bytes) {
    if (bytes.size() > largestText) throw FileError(bytes.name(), "the file is over the limit of 256 MiB for text");
    return readStart(bytes, bytes.size());
}

std::string readPlainText(const std::string& path, std::int64_t limit) {
    const ByteSourcePtr bytes = openBytes(path);
    if (bytes->size() == 0) throw FileError(path, "the file is empty");
    if (bytes->size() > limit)
        throw FileError(path, "the file is over the limit of " + countText(limit >> 20) + " MiB for its kind");
    std::string text = readStart(*bytes, bytes->size());
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    const bool little = text.starts_with("\xFF\xFE");
    if (!little && !text.starts_with("\xFE\xFF")) return text;
    std::wstring units;
    for (std::size_t at = 2; at + 1 < text.size(); at += 2)
        units += static_cast<wchar_t>(static_cast<std::uint8_t>(text[at + (little ? 1 : 0)]) << 8 |
                                      static_cast<std::uint8_t>(text[at + (little ? 0 : 1)]));
    const std::unique_ptr<char, decltype(&VSIFree)> recoded(
        CPLRecodeFromWChar(units.c_str(), CPL_ENC_UCS2, CPL_ENC_UTF8), VSIFree);
    return recoded.get();
}

}  // namespace burstlens
