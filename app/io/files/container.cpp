#include "app/io/files/container.h"

#include <minizip/unzip.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>

#include "app/engine/file_error.h"
#include "app/engine/key.h"
#include "app/engine/text.h"
#include "app/io/files/inflated_bytes.h"

namespace burstlens::io {
namespace {

namespace fs = std::filesystem;

/// A Sentinel-1 product has under a hundred.
constexpr std::size_t mostMembers = 100000;

class Folder : public Container {
public:
    Folder(fs::path root, std::vector<std::string> names) : root_(std::move(root)), names_(std::move(names)) {}

    explicit Folder(const std::string& path) : root_(path) {
        std::error_code error;
        const auto options =
            fs::directory_options::follow_directory_symlink | fs::directory_options::skip_permission_denied;
        for (fs::recursive_directory_iterator entry(root_, options, error), end; !error && entry != end;
             entry.increment(error)) {
            if (entry.depth() >= 1) entry.disable_recursion_pending();
            if (std::error_code ignored; entry->is_regular_file(ignored))
                names_.push_back(entry->path().lexically_relative(root_).generic_string());
        }
        if (error) throw FileError(path, lowerCase(error.message()));
        std::sort(names_.begin(), names_.end());
    }

    std::vector<std::string> names() const override { return names_; }
    ByteSourcePtr open(const std::string& name) const override { return openBytes(gdalName(name)); }
    std::string gdalName(const std::string& name) const override { return (root_ / name).string(); }

    std::vector<std::string> files() const override {
        std::vector<std::string> paths = names_;
        for (std::string& path : paths) path = gdalName(path);
        return paths;
    }

private:
    fs::path root_;
    std::vector<std::string> names_;
};

class StoredBytes : public ByteSource {
public:
    StoredBytes(ByteSourcePtr archive, const ZipMember& member, const std::string& shownAs)
        : ByteSource(shownAs, member.storedBytes), archive_(std::move(archive)), offset_(member.offset) {}

    std::string key() const override { return makeKey("stored member", archive_, offset_, size()); }

    void read(std::int64_t offset, std::span<std::byte> out, const CancelToken& cancel) const override {
        if (offset < 0 || offset + std::ssize(out) > size())
            throw FileError(name(), "the file is shorter than its header says");
        archive_->read(offset_ + offset, out, cancel);
    }

private:
    ByteSourcePtr archive_;
    std::int64_t offset_;
};

class Zip : public Container {
public:
    explicit Zip(const std::string& path) : archive_(openBytes(path)) {
        const std::unique_ptr<void, decltype(&unzClose)> zip(unzOpen64(path.c_str()), unzClose);
        if (!zip) {
            throw FileError(path, readStart(*archive_, 2) == "PK"
                                      ? "the zip is truncated: the directory at its end is missing. Download it again"
                                      : "this is not a zip archive");
        }
        int status = unzGoToFirstFile(zip.get());
        for (; status == UNZ_OK && entries_.size() < mostMembers; status = unzGoToNextFile(zip.get()))
            addCurrent(zip.get());
        if (status != UNZ_END_OF_LIST_OF_FILE)
            throw FileError(path, "the zip's directory is damaged, empty or too long");
    }

    std::vector<std::string> names() const override {
        std::vector<std::string> all;
        all.reserve(entries_.size());
        for (const auto& [name, entry] : entries_) all.push_back(name);
        return all;
    }

    ByteSourcePtr open(const std::string& name) const override {
        const auto& [member, method] = entries_.at(name);
        const std::string shownAs = archive_->name() + ": " + name;
        if (method == 0) return std::make_shared<StoredBytes>(archive_, member, shownAs);
        if (method == Z_DEFLATED) return inflatedBytes(archive_, member, shownAs);
        throw FileError(shownAs,
                        "it is encrypted, damaged, or compressed by another method than deflate. Unpack the zip first");
    }

    std::string gdalName(const std::string& name) const override {
        return "/vsizip/{" + archive_->name() + "}/" + name;
    }
    std::vector<std::string> files() const override { return {archive_->name()}; }

private:
    struct Entry {
        ZipMember member;
        int method = -1;
    };

    void addCurrent(void* zip) {
        unz_file_info64 info{};
        std::array<char, 4096> name{};
        if (unzGetCurrentFileInfo64(zip, &info, name.data(), name.size() - 1, nullptr, 0, nullptr, 0) != UNZ_OK) return;
        Entry entry{{name.data(), 0, static_cast<std::int64_t>(info.compressed_size),
                     static_cast<std::int64_t>(info.uncompressed_size), static_cast<std::uint32_t>(info.crc)}};
        const bool encrypted = (info.flag & 1) != 0;
        if (!encrypted && unzOpenCurrentFile2(zip, &entry.method, nullptr, 1) == UNZ_OK) {
            entry.member.offset = static_cast<std::int64_t>(unzGetCurrentFileZStreamPos64(zip));
            unzCloseCurrentFile(zip);
        }
        if (entry.member.storedBytes < 0 || entry.member.bytes < 0) entry.method = -1;
        std::replace(entry.member.name.begin(), entry.member.name.end(), '\\', '/');
        entries_[entry.member.name] = entry;
    }

    ByteSourcePtr archive_;
    std::map<std::string, Entry> entries_;
};

}  // namespace

std::shared_ptr<const Container> containerOfFile(const std::string& path) {
    return std::make_shared<Folder>(fs::path(path).parent_path(), std::vector{fs::path(path).filename().string()});
}

std::shared_ptr<const Container> openContainer(const std::string& path) {
    if (std::error_code ignored; fs::is_directory(path, ignored)) return std::make_shared<Folder>(path);
    return std::make_shared<Zip>(path);
}

}  // namespace burstlens::io
