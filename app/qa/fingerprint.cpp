#include "app/qa/fingerprint.h"

#include <filesystem>
#include <fstream>
#include <set>

#include "app/engine/md5.h"
#include "app/io/sentinel1/checksums.h"

namespace burstlens::qa {
namespace {

namespace fs = std::filesystem;

std::string fingerprintFile(const fs::path& path) {
    constexpr std::uintmax_t blocks = 16;
    constexpr std::uintmax_t blockBytes = 64 << 10;
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) return {};
    const std::uintmax_t step = std::max(blockBytes, size / blocks);
    std::ifstream file(path, std::ios::binary);
    std::string sample = std::to_string(size);
    for (std::uintmax_t offset = 0; offset < size; offset += step) {
        std::string block(std::min(blockBytes, size - offset), '\0');
        file.seekg(static_cast<std::streamoff>(offset)).read(block.data(), std::ssize(block));
        sample += block;
    }
    return md5Of(sample);
}

std::string fingerprintFolder(const fs::path& folder) {
    std::error_code error;
    std::set<fs::path> entries;
    for (fs::directory_iterator at(folder, error); !error && at != fs::directory_iterator(); at.increment(error)) {
        if (!at->path().filename().string().starts_with('.')) entries.insert(at->path());
    }
    std::string all;
    for (const fs::path& entry : entries) all += fingerprintFile(entry);
    return md5Of(all);
}

}  // namespace

std::string fingerprintFiles(const std::vector<std::string>& paths) {
    std::string all;
    for (const std::string& path : paths) {
        std::error_code ignored;
        if (!fs::exists(path, ignored)) return {};
        all += fs::is_directory(path, ignored) ? fingerprintFolder(path) : fingerprintFile(path);
    }
    return md5Of(all);
}

}  // namespace burstlens::qa
