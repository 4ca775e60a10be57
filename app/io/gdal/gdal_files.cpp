#include "app/io/gdal/gdal_files.h"

#include <gdal_priv.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "app/engine/file_error.h"
#include "app/engine/text.h"

namespace burstlens::io {
namespace {

namespace fs = std::filesystem;

/// A mosaic of a whole DEM names thousands of tiles. Beyond this many, only VRTs are opened for their own files.
constexpr std::size_t mostOpenedSources = 256;
/// A VRT may name itself in ever new spellings.
constexpr int deepestVrt = 32;

/// The file that a name lies in, such as a.zip for /vsizip/{a.zip}/b.tif. Empty if there is none.
fs::path fileHolding(std::string name) {
    std::error_code ignored;
    if (!name.starts_with("/vsi")) return fs::exists(name, ignored) ? name : "";
    while (name.starts_with("/vsi")) {
        const char end = name.starts_with("/vsisubfile/") ? ',' : '/';
        name.erase(0, std::min(name.find(end, 1), name.size() - 1) + 1);
        if (name.starts_with('{')) name = name.substr(1, name.rfind('}') - 1);
    }
    for (fs::path path = name; path.has_relative_path(); path = path.parent_path()) {
        if (fs::is_regular_file(path, ignored)) return path;
    }
    return {};
}

/// GDAL's own list leaves out the sources of masks, and those with a driver's syntax, such as NETCDF:"a.nc":height.
void addNamedSources(const CPLXMLNode* node, const fs::path& folder, std::vector<std::string>& names) {
    for (; node != nullptr; node = node->psNext) {
        addNamedSources(node->psChild, folder, names);
        if (!EQUAL(node->pszValue, "SourceFilename") && !EQUAL(node->pszValue, "SourceDataset")) continue;
        const bool relative = CPLTestBool(CPLGetXMLValue(node, "relativeToVRT", "0"));
        const CPLStringList parts(CSLTokenizeString2(CPLGetXMLValue(node, nullptr, ""), ":?", CSLT_HONOURSTRINGS));
        for (int index = 0; index < parts.size(); ++index) {
            std::string_view part = parts[index];
            if (part.starts_with("//")) part.remove_prefix(2);
            const fs::path path = relative ? folder / part : fs::path(part);
            if (std::error_code ignored; fs::is_regular_file(path, ignored)) names.push_back(path.string());
        }
    }
}

void collectFiles(GDALDataset& dataset, int depth, std::set<std::string>& seen) {
    const CPLStringList listed(dataset.GetFileList());
    std::vector<std::string> names(listed.List(), listed.List() + listed.size());
    const bool isVrt = EQUAL(dataset.GetDriverName(), "VRT");
    if (char** xml = isVrt ? dataset.GetMetadata("xml:VRT") : nullptr) {
        const CPLXMLTreeCloser root(CPLParseXMLString(xml[0]));
        addNamedSources(root.get(), fs::path(dataset.GetDescription()).parent_path(), names);
    }
    for (const std::string& name : names) {
        if (!seen.insert(name).second || !isVrt || depth == deepestVrt || name == dataset.GetDescription()) continue;
        const bool isWorthOpening = seen.size() <= mostOpenedSources || lowerCase(name).ends_with(".vrt");
        if (!isWorthOpening || fileHolding(name).empty()) continue;
        refuseSpecialFiles(name, name);
        if (const GDALDatasetUniquePtr source(GDALDataset::Open(name.c_str(), GDAL_OF_RASTER)); source)
            collectFiles(*source, depth + 1, seen);
    }
}

/// The pipes and devices in a folder. The last answer is kept, since a delivery can have 100,000 files in one.
const std::vector<std::string>& specialFilesIn(const fs::path& folder) {
    thread_local std::pair<fs::path, fs::file_time_type> listed;
    thread_local std::vector<std::string> names;
    std::error_code error;
    const std::pair now(folder, fs::last_write_time(folder, error));
    if (std::exchange(listed, now) == now) return names;
    names.clear();
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        if (std::error_code ignored; entry->is_other(ignored)) names.push_back(entry->path().filename().string());
    }
    return names;
}

}  // namespace

std::vector<std::string> filesBehind(GDALDataset& dataset) {
    std::set<std::string> names;
    collectFiles(dataset, 0, names);
    CPLErrorReset();
    std::set<std::string> files;
    for (const std::string& name : names) files.insert(fileHolding(name).string());
    files.erase("");
    return {files.begin(), files.end()};
}

void refuseSpecialFiles(const std::string& name, const std::string& shownAs) {
    std::error_code ignored;
    const fs::path path = fs::absolute(name, ignored);
    if (fs::is_other(path, ignored)) throw FileError(shownAs, "this is not a regular file");
    const std::string prefix = lowerCase(path.stem().string()) + '.';
    for (const std::string& special : specialFilesIn(path.parent_path())) {
        if (lowerCase(special).starts_with(prefix))
            throw FileError(shownAs, special + " lies beside it like a sidecar, and is a pipe or a device, not a file");
    }
}

}  // namespace burstlens::io
