#include "app/io/reader.h"

#include <algorithm>

#include <pugixml.hpp>

#include "app/engine/file_error.h"
#include "app/io/files/byte_source.h"

namespace burstlens::io {

bool isRegularFile(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
}

std::vector<std::string> namesIn(const std::filesystem::path& folder) {
    std::vector<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder / ".", error), end; !error && at != end; at.increment(error)) {
        if (std::string name = at->path().filename().string(); !name.starts_with('.')) names.push_back(name);
    }
    std::ranges::sort(names);
    return names;
}

std::string rootElementOf(const std::string& path) {
    if (!isRegularFile(path)) return {};
    const std::string start = readStart(*openBytes(path), 4096);
    pugi::xml_document cut;
    cut.load_buffer(start.data(), start.size());  // It fails at the cut, and keeps what came before.
    return cut.document_element().name();
}

std::string imageDescribedBy(const std::filesystem::path& sidecar) {
    for (const char* extension : {"", ".slc", ".rslc", ".img", ".bin", ".dat", ".raw"}) {
        const std::filesystem::path image = std::filesystem::path(sidecar).replace_extension().concat(extension);
        if (isRegularFile(image)) return image.string();
    }
    throw FileError(sidecar.string(), "the image that this file describes is not beside it");
}

}  // namespace burstlens::io
