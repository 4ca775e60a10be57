#include "app/io/files/byte_source.h"

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <limits>

#include "app/engine/file_error.h"
#include "app/engine/text.h"
#include "app/io/files/file_stamp.h"
#include "app/io/files/handle_pool.h"
#include "app/io/files/input_files.h"

namespace burstlens::io {
namespace {

class FileBytes : public ByteSource {
public:
    FileBytes(const std::string& path, std::int64_t size)
        : ByteSource(path, size), stamp_(path), files_([path] { return open(path); }) {
        files_.borrow();
    }

    std::string key() const override { return stamp_.key(); }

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
        throw FileError(path, fmt::format("the file is over the limit of {} MiB for its kind", countText(limit >> 20)));
    std::string text = readStart(*bytes, bytes->size());

    constexpr std::size_t longestMark = 5;
    const auto startLength = static_cast<std::int32_t>(std::min(text.size(), longestMark));
    std::int32_t markLength = 0;
    UErrorCode status = U_ZERO_ERROR;
    const char* encoding = ucnv_detectUnicodeSignature(text.data(), startLength, &markLength, &status);
    text.erase(0, markLength);
    // Eight-bit text keeps its bytes, since a file's name in it need not be UTF-8.
    if (encoding == nullptr || std::string_view(encoding) == "UTF-8") return text;

    if (text.size() > std::numeric_limits<std::int32_t>::max())
        throw FileError(path, "the file is over the limit of 2 GiB for text that is not UTF-8");
    std::string decoded;
    icu::UnicodeString(text.data(), static_cast<std::int32_t>(text.size()), encoding).toUTF8String(decoded);
    return decoded;
}

}  // namespace burstlens::io
