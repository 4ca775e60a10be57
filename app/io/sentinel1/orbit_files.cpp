#include "app/io/sentinel1/orbit_files.h"

#include <filesystem>

#include "app/engine/file_error.h"
#include "app/io/files/container.h"
#include "app/io/text/xml.h"

namespace burstlens::io {
namespace {

namespace fs = std::filesystem;

/// A fit is least certain at its ends, so two vectors must lie beyond the bursts. They are 10 s apart.
constexpr double neededMarginSeconds = 20;
constexpr double keptMarginSeconds = 80;
/// Links are followed, and may lead in a circle.
constexpr int deepestFolder = 10;

/// A name can promise more time than its file holds, but not less. This spares reading an archive of thousands.
bool nameRulesOut(const std::string& name, const std::string& mission, Instant time) {
    if (name.starts_with("S1") && !name.starts_with(mission)) return true;
    const std::size_t at = name.rfind("_V");
    if (at == std::string::npos || name.size() < at + 33) return false;
    const auto from = parseCompactInstant(name.substr(at + 2, 15));
    const auto to = parseCompactInstant(name.substr(at + 18, 15));
    return from && to && (time < *from || time > *to);
}

std::vector<fs::path> candidatesIn(const std::string& folder, const std::string& mission, Instant time) {
    std::error_code error;
    if (fs::is_regular_file(folder, error)) return {folder};
    std::vector<fs::path> files;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink, error), end;
         !error && entry != end; entry.increment(error)) {
        if (entry.depth() >= deepestFolder) entry.disable_recursion_pending();
        const std::string name = upperCase(entry->path().filename().string());
        if ((name.ends_with(".EOF") || name.ends_with(".EOF.ZIP")) && !name.starts_with('.') &&
            !nameRulesOut(name, mission, time))
            files.push_back(entry->path());
    }
    if (error) throw FileError(folder, lowerCase(error.message()));
    // Names carry the time of making, so the later name is the newer file.
    const auto rank = [](const fs::path& path) {
        const std::string name = upperCase(path.filename().string());
        return std::tuple(name.find("POEORB") != std::string::npos, name.find("RESORB") != std::string::npos, name);
    };
    std::sort(files.begin(), files.end(), [&](const fs::path& a, const fs::path& b) { return rank(a) > rank(b); });
    return files;
}

/// SNAP and ESA's mirror keep each orbit file in a zip of its own, sometimes under folders.
ByteSourcePtr openOrbitFile(const fs::path& path) {
    if (lowerCase(path.extension().string()) != ".zip") return openBytes(path.string());
    const auto zip = openContainer(path.string());
    for (const std::string& name : zip->names()) {
        if (upperCase(name).ends_with(".EOF") && !fs::path(name).filename().string().starts_with('.'))
            return zip->open(name);
    }
    throw FileError(path.string(), "this zip holds no .EOF orbit file");
}

}  // namespace

bool useOrbitFiles(const std::string& folder, const std::string& mission, Swath& swath) {
    const double stop = swath.bursts.back().start + swath.linesPerBurst * swath.lineInterval;
    for (const fs::path& path : candidatesIn(folder, mission, swath.epoch)) {
        const XmlFile xml(*openOrbitFile(path));
        const XmlNode root = xml.root();
        const std::string named = root.textOr("Earth_Explorer_Header/Fixed_Header/Mission", mission);
        if (upperCase(named).back() != mission.back()) continue;
        std::vector<StateVector> vectors;
        for (const XmlNode& node : root.child("Data_Block/List_of_OSVs").children(".", "OSV")) {
            const Instant time = node.instant("UTC");
            const double seconds = secondsBetween(swath.epoch, time);
            if (seconds < -keptMarginSeconds || seconds > stop + keptMarginSeconds) continue;
            vectors.push_back({time, {node.number("X"), node.number("Y"), node.number("Z")}});
        }
        if (vectors.size() < 4) continue;
        try {
            Orbit orbit(vectors, swath.epoch);
            if (!orbit.covers(-neededMarginSeconds, stop + neededMarginSeconds)) continue;
            swath.orbit = std::move(orbit);
        } catch (const InvalidArgument& error) {
            root.fail(error.what());
        }
        swath.orbitSource = path.filename().string();
        swath.orbitIsDownlinked = false;
        return true;
    }
    return false;
}

}  // namespace burstlens::io
