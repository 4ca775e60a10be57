#include "app/session/browsing.h"

#include <algorithm>
#include <filesystem>

#include "app/engine/text.h"
#include "app/inspections/image/image_inspection.h"
#include "app/inspections/stack/stack_inspection.h"
#include "app/io/readers.h"
#include "app/io/stack_files.h"

namespace burstlens::session {
namespace {

std::vector<std::string> withDatasetsOfFolders(const std::vector<std::string>& paths) {
    std::vector<std::string> datasets;
    for (const std::string& path : paths)
        std::ranges::copy(io::isPlainFolder(path) ? io::listDatasets(path) : std::vector{path},
                          std::back_inserter(datasets));
    return datasets;
}

bool mayBeSentinel1(const std::string& path) {
    const std::string name = lowerCase(path);
    return name.ends_with(".zip") || name.ends_with(".safe") || io::isProductFolder(path);
}

}  // namespace

std::vector<std::string> separateDatasets(const std::vector<std::string>& paths,
                                          const inspections::Inspection* inspection) {
    if (inspection == &inspections::stackInspection()) return {};
    const std::size_t mostTogether = inspection == &inspections::imageInspection() ? 1 : 2;
    const bool areTooMany = paths.size() > mostTogether && !std::ranges::all_of(paths, mayBeSentinel1);
    if (!areTooMany && std::ranges::none_of(paths, io::isPlainFolder)) return {};
    if (inspection != &inspections::imageInspection() && io::areDates(io::withDatesOfFolders(paths))) return {};
    return withDatasetsOfFolders(paths);
}

std::vector<std::string> datasetsOfStack(const std::vector<std::string>& paths) {
    return withDatasetsOfFolders(io::withDatesOfFolders(paths));
}

}  // namespace burstlens::session
