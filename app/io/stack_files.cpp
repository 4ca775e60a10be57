#include "app/io/stack_files.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <set>

#include "app/engine/file_error.h"
#include "app/engine/text.h"
#include "app/io/phase/phase_names.h"
#include "app/io/readers.h"

namespace burstlens::io {

Reader asfBurstReader();

namespace {

constexpr std::size_t leastInStack = 3;

/// By its name, and for a burst by the XML beside it.
bool isSentinel1Slc(const std::string& path) {
    const std::string name = upperCase(shortName(path));
    if (name.ends_with(".TIFF") || name.ends_with(".TIF"))
        return asfBurstReader().recognises({.path = path, .extension = ".tiff"});
    if (name.ends_with(".SAFE")) return name.find("_GRD") == std::string::npos;
    return name.starts_with("S1") && name.find("_SLC_") != std::string::npos &&
           (name.ends_with(".ZIP") || isProductFolder(path));
}

bool isUnwrappedProduct(const std::string& path) {
    const std::vector<std::string> inside = phaseFilesIn(path);
    const PhaseNaming* naming = phaseNamingOf(inside.size() == 1 ? inside[0] : path);
    return naming != nullptr && naming->kind != PhaseKind::Wrapped;
}

std::optional<Instant> firstDayOf(const std::string& path) {
    const std::vector<Instant> days = daysInName(shortName(path));
    return days.empty() ? std::nullopt : std::optional(days[0]);
}

/// Only the first is opened.
bool areComplexDates(const std::vector<std::string>& paths) {
    std::set<std::optional<Instant>> days;
    for (const std::string& path : paths) days.insert(firstDayOf(path));
    if (days.size() < std::max(leastInStack, paths.size()) || days.contains(std::nullopt)) return false;
    try {
        const Product first = openProduct(paths[0]);
        return first.acquisitions() != nullptr && first.satelliteDate() == nullptr && !first.isDerived &&
               first.phases.empty();
    } catch (const FileError&) {
        return false;  // Whoever opens it next reports why.
    }
}

std::vector<std::string> entriesOf(const std::string& folder, bool (*isWanted)(const std::string&)) {
    std::vector<std::string> paths;
    for (const std::string& name : namesIn(folder)) {
        if (const std::string path = (std::filesystem::path(folder) / name).string(); isWanted(path))
            paths.push_back(path);
    }
    return paths;
}

std::vector<std::string> slcsInFolder(const std::string& folder) {
    std::vector<std::string> slcs = entriesOf(folder, isSentinel1Slc);
    if (!slcs.empty()) return slcs;
    // Bursts that are named by their index alone need a folder for each date.
    for (const std::string& inner : entriesOf(folder, isPlainFolder)) {
        for (const std::string& slc : entriesOf(inner, isSentinel1Slc)) {
            if (lowerCase(slc).ends_with(".tiff")) slcs.push_back(slc);
        }
    }
    return slcs;
}

}  // namespace

bool areDates(const std::vector<std::string>& paths) {
    if (std::ranges::all_of(paths, isSentinel1Slc)) return true;
    return paths.size() >= leastInStack && (std::ranges::all_of(paths, isUnwrappedProduct) || areComplexDates(paths));
}

std::vector<std::string> datesInFolder(const std::string& folder) {
    if (!isPlainFolder(folder)) return {};
    std::vector<std::string> dates = slcsInFolder(folder);
    if (dates.empty()) dates = phaseFilesIn(folder);
    if (dates.empty()) dates = entriesOf(folder, isUnwrappedProduct);
    if (dates.empty()) {
        dates = listDatasets(folder);
        std::erase_if(dates, [](const std::string& path) { return !firstDayOf(path); });
    }
    if (!areDates(dates)) return {};
    std::ranges::stable_sort(dates, {}, firstDayOf);
    return dates;
}

std::vector<std::string> withDatesOfFolders(const std::vector<std::string>& paths) {
    std::vector<std::string> all;
    for (const std::string& path : paths) {
        const std::vector<std::string> dates = datesInFolder(path);
        std::ranges::copy(dates.empty() ? std::vector{path} : dates, std::back_inserter(all));
    }
    return all;
}

}  // namespace burstlens::io
