#include "app/session/browsing.h"

#include <algorithm>
#include <filesystem>

#include "app/engine/text.h"
#include "app/inspections/image/image_inspection.h"
#include "app/io/readers.h"

namespace burstlens::session {
namespace {

bool isPlainFolder(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored) && !io::isProductFolder(path);
}

bool mayBeSentinel1(const std::string& path) {
    const std::string name = lowerCase(path);
    return name.ends_with(".zip") || name.ends_with(".safe") || io::isProductFolder(path);
}

}  // namespace

std::vector<std::string> separateDatasets(const std::vector<std::string>& paths,
                                          const inspections::Inspection* inspection) {
    const std::size_t mostTogether = inspection == &inspections::imageInspection() ? 1 : 2;
    const bool areTooMany = paths.size() > mostTogether && !std::ranges::all_of(paths, mayBeSentinel1);
    if (!areTooMany && std::ranges::none_of(paths, isPlainFolder)) return {};

    std::vector<std::string> datasets;
    for (const std::string& path : paths)
        std::ranges::copy(isPlainFolder(path) ? io::listDatasets(path) : std::vector{path},
                          std::back_inserter(datasets));
    return datasets;
}

}  // namespace burstlens::session
