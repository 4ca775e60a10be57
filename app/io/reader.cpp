#include "app/io/reader.h"

#include "app/engine/file_error.h"

namespace burstlens::io {

bool isRegularFile(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
}

std::string imageDescribedBy(const std::filesystem::path& sidecar) {
    for (const char* extension : {"", ".slc", ".rslc", ".img", ".bin", ".dat", ".raw"}) {
        const std::filesystem::path image = std::filesystem::path(sidecar).replace_extension().concat(extension);
        if (isRegularFile(image)) return image.string();
    }
    throw FileError(sidecar.string(), "the image that this file describes is not beside it");
}

}  // namespace burstlens::io
