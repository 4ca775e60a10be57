#include "app/io/files/user_cache.h"

#include <cstdlib>
#include <filesystem>

#include "app/engine/file_error.h"
#include "app/engine/text.h"

namespace burstlens::io {

std::string cacheFolder(const std::string& name) {
    std::filesystem::path root = environmentText("XDG_CACHE_HOME");
    if (root.empty()) root = std::filesystem::path(environmentText("HOME")) / ".cache";
    const std::filesystem::path folder = root / "burstlens" / name;
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw FileError(folder.string(), "the cache cannot be made there: " + lowerCase(error.message()));
    return folder.string();
}

std::string environmentText(const char* variable) {
    return std::getenv(variable) != nullptr ? std::getenv(variable) : "";
}

}  // namespace burstlens::io
