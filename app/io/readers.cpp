#include "app/io/readers.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "app/engine/file_error.h"
#include "app/engine/text.h"
#include "app/io/asf_burst/granule_name.h"
#include "app/io/files/byte_source.h"
#include "app/io/files/input_files.h"
#include "app/io/phase/phase_products.h"

namespace burstlens::io {

// The table of formats. Each line names the function that a format's folder defines. The first reader that recognises a
// file opens it, and GDAL takes whatever is left.
#define BURSTLENS_READERS(READER) \
    READER(sigmfReader)           \
    READER(wavReader)             \
    READER(rawIqReader)           \
    READER(sentinel1Reader)       \
    READER(asfBurstReader)        \
    READER(topsAppReader)         \
    READER(metadataReader)        \
    READER(burstListReader)       \
    READER(dimapReader)           \
    READER(gammaReader)           \
    READER(hdf5Reader)            \
    READER(sicdReader)            \
    READER(phaseFolderReader)     \
    READER(gdalFolderReader)      \
    READER(gdalReader)

#define DECLARE_READER(name) Reader name();
BURSTLENS_READERS(DECLARE_READER)

#define LIST_READER(name) name(),
std::vector<Reader> allReaders() { return {BURSTLENS_READERS(LIST_READER)}; }

namespace {

/// Orders runs of digits by their value, so that IMG_9 comes before IMG_10.
bool isEarlierName(const std::string& one, const std::string& other) {
    return strverscmp(lowerCase(one).c_str(), lowerCase(other).c_str()) < 0;
}

/// Without its XML, a burst is only a complex image.
void warnOfLoneBurst(Product& product) {
    auto* content = std::get_if<Acquisitions>(&product.content);
    if (content != nullptr && product.satelliteDate() == nullptr && GranuleName::of(product.path))
        content->dates[0].channels[0].warnings.emplace_back(
            "the XML of this ASF burst is not beside it, so it has no orbit and is not coregistered");
}

Candidate examine(const std::string& path, const RawIq& iq) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) throw FileError(path, lowerCase(error.message()));
    if (fs::is_directory(status)) return {.path = path, .isFolder = true, .iq = iq};
    if (!fs::is_regular_file(status)) throw FileError(path, "this is not a regular file");
    const std::string start = readStart(*openBytes(path), 64);
    if (start.empty()) throw FileError(path, "the file is empty");
    return {.path = path, .extension = lowerCase(fs::path(path).extension().string()), .start = start, .iq = iq};
}

}  // namespace

bool isProductFolder(const std::string& path) {
    std::error_code ignored;
    const auto recognises = [&](const Reader& reader) { return reader.recognises({.path = path, .isFolder = true}); };
    return std::filesystem::is_directory(path, ignored) && std::ranges::any_of(allReaders(), recognises);
}

bool isPlainFolder(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored) && !isProductFolder(path);
}

std::vector<std::string> listDatasets(const std::string& folder) {
    namespace fs = std::filesystem;
    std::set<std::string> extensions;
    for (const Reader& reader : allReaders()) extensions.insert(reader.extensions.begin(), reader.extensions.end());

    std::vector<std::string> paths;
    std::error_code error;
    for (fs::directory_iterator at(folder, error); !error && at != fs::directory_iterator(); at.increment(error)) {
        const fs::path& path = at->path();
        if (path.filename().string().starts_with('.')) continue;
        const bool isDatasetFile = extensions.contains(lowerCase(path.extension().string())) && isRegularFile(path);
        if (isDatasetFile || isProductFolder(path.string())) paths.push_back(path.string());
    }
    if (error) throw FileError(folder, lowerCase(error.message()));
    if (paths.empty())
        throw FileError(
            folder,
            "this folder is not a Sentinel-1 product, and holds no bursts.json and no file that Burstlens reads");
    std::ranges::stable_sort(paths, isEarlierName);
    return paths;
}

Product openProduct(const std::string& path, const RawIq& iq) {
    const InputFiles inputs;
    const Candidate candidate = examine(path, iq);
    for (const Reader& reader : allReaders()) {
        if (!reader.recognises(candidate)) continue;
        Product product = reader.open(candidate);
        product.path = path;
        if (!candidate.isFolder) product.phases = findPhases(product);
        warnOfLoneBurst(product);
        product.files = inputs.paths();
        return product;
    }
    throw FileError(path, "this folder is not a Sentinel-1 product, and holds no bursts.json");
}

std::vector<Product> openProducts(const std::vector<std::string>& paths, const RawIq& iq) {
    std::vector<Product> products;
    for (const std::string& path : paths) products.push_back(openProduct(path, iq));
    return products;
}

std::string shortName(const std::string& path) {
    std::filesystem::path name(path);
    if (!name.has_filename() || name.filename() == "manifest.safe") name = name.parent_path();
    return name.has_filename() ? name.filename().string() : path;
}

}  // namespace burstlens::io
