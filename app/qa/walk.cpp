// Finds a delivery's items, and says why it leaves out each other file.
#include <fnmatch.h>

#include <filesystem>
#include <set>

#include "app/engine/file_error.h"
#include "app/engine/md5.h"
#include "app/geometry/instant.h"
#include "app/io/burst_list/burst_list.h"
#include "app/io/phase/phase_names.h"
#include "app/io/readers.h"
#include "app/io/stack_files.h"
#include "app/qa/plan.h"

namespace burstlens::qa {
namespace {

namespace fs = std::filesystem;

/// Empty for a file that is checked.
std::string whyNotChecked(const fs::path& file) {
    static const std::set<std::string> checked{".png",  ".jpg", ".jpeg", ".tif", ".tiff", ".jp2", ".j2k",
                                               ".webp", ".bmp", ".gif",  ".pgm", ".ppm",  ".zip", ".h5",
                                               ".nc",   ".slc", ".rslc", ".dim", ".img",  ".ntf", ".nitf"};
    static const std::set<std::string> sidecars{".xml", ".hdr", ".par", ".rsc", ".prj", ".ovr",
                                                ".msk", ".tfw", ".jgw", ".pgw", ".wld"};
    const std::string extension = lowerCase(file.extension().string());
    if (checked.contains(extension)) return {};
    if (sidecars.contains(extension)) return "It describes another file, and is not checked by itself.";
    if (extension == ".vrt") return "A VRT is checked only if it is named itself.";
    if (io::phaseNamingOf(file.string()) != nullptr) return {};
    return "By its name, it is no image and no radar product.";
}

bool holdsCoregisteredBursts(const fs::path& path) {
    try {
        return io::openProduct(path.string()).hasCoregisteredBursts();
    } catch (const FileError&) {
        return false;  // Its row will say why.
    }
}

/// Null for a folder to walk into.
const char* kindOf(const fs::path& path, bool isFolder) {
    std::error_code ignored;
    const std::string name = lowerCase(io::shortName(path.string()));
    if (!isFolder) {
        if (name.ends_with(".zip") || io::areDates({path.string()})) return "acquisition";
        return name.ends_with(".json") || (name.ends_with(".dim") && holdsCoregisteredBursts(path)) ? "pair" : "image";
    }
    if (name.ends_with(".safe") || fs::exists(path / "manifest.safe", ignored)) return "acquisition";
    if (fs::exists(path / io::burstListFileName, ignored)) return "pair";
    if (!io::isProductFolder(path.string())) return nullptr;
    if (holdsCoregisteredBursts(path)) return "pair";
    // Each layer beside a finished interferogram can have faults of its own.
    return io::phaseFilesIn(path.string()).empty() ? "image" : nullptr;
}

std::vector<fs::path> sortedEntries(const fs::path& folder, std::error_code& error) {
    std::vector<fs::path> entries;
    for (fs::directory_iterator at(folder, error); !error && at != fs::directory_iterator(); at.increment(error))
        entries.push_back(at->path());
    std::sort(entries.begin(), entries.end());
    return entries;
}

class Walk {
public:
    Walk(const Patterns& patterns, const std::string& results) : patterns_(patterns), results_(results) {}

    void start(const fs::path& path) {
        root_ = path;
        visit(path, /*isNamed=*/true);
    }

    Plan finish(const std::vector<std::string>& paths) {
        const auto nameOfPath = [](const std::string& path) { return io::shortName(session::resolvedPath(path, ".")); };
        plan_.cover.name = paths.empty() ? "" : nameOfPath(paths[0]);
        if (paths.size() > 1) plan_.cover.name += " and " + countText(std::ssize(paths) - 1) + " more";
        if (newest_) plan_.cover.date = dayText(std::chrono::file_clock::to_sys(*newest_));
        return std::move(plan_);
    }

private:
    void visit(const fs::path& path, bool isNamed) {
        std::error_code error;
        const bool isFolder = fs::is_directory(path, error);
        // A folder once, whatever links lead to it. A link to a file is an item of its own.
        const std::string identity =
            isFolder ? fs::canonical(path, error).string() : session::relativePath(path.string(), results_);
        if (seen_.contains(identity) || (!isNamed && fs::equivalent(path, results_, error))) return;
        if (const std::string why = whyLeftOut(path, isFolder, isNamed); !why.empty()) return skip(path, why);
        seen_.insert(identity);
        if (const char* kind = kindOf(path, isFolder)) return add(kind, path);
        error.clear();
        const std::vector<fs::path> entries = sortedEntries(path, error);
        if (error) add("image", path);  // Its row will say why it cannot be read.
        for (const fs::path& entry : entries) visit(entry, /*isNamed=*/false);
    }

    std::string whyLeftOut(const fs::path& path, bool isFolder, bool isNamed) const {
        if (matches(patterns_.exclude, path) && !(isNamed && isFolder)) return "It matches a pattern to exclude.";
        if (isNamed) return {};
        if (path.filename().string().starts_with('.')) return "It is hidden.";
        if (!isFolder) return whyNotChecked(path);
        std::error_code ignored;
        return fs::exists(fs::path(path).replace_extension(".dim"), ignored)
                   ? "It holds the bands of a SNAP product, which is checked by its .dim file."
                   : "";
    }

    bool matches(const std::vector<std::string>& patterns, const fs::path& path) const {
        return std::ranges::any_of(patterns, [&](std::string pattern) {
            if (pattern.ends_with('/')) pattern.pop_back();
            const auto fits = [&](const fs::path& text) {
                return fnmatch(pattern.c_str(), text.c_str(), FNM_CASEFOLD | FNM_LEADING_DIR) == 0;
            };
            // A bare name must not match the folder that was given, or one above it.
            const bool isPath = pattern.find('/') != std::string::npos;
            return fits(io::shortName(path.string())) || fits(path.lexically_relative(root_)) || (isPath && fits(path));
        });
    }

    void skip(const fs::path& path, const std::string& why) { plan_.cover.skipped.push_back({path.string(), why}); }

    void add(const char* kind, const fs::path& path) {
        if (!patterns_.include.empty() && !matches(patterns_.include, path))
            return skip(path, "It matches no pattern to include.");
        const std::string file = session::relativePath(path.string(), results_);
        plan_.items.push_back({md5Of(file), kind, path.string(), {file}});
        std::error_code error;
        if (const auto time = fs::last_write_time(path, error); !error)
            newest_ = std::max(newest_.value_or(time), time);
    }

    const Patterns& patterns_;
    const std::string& results_;
    fs::path root_;
    std::set<std::string> seen_;
    std::optional<fs::file_time_type> newest_;
    Plan plan_;
};

}  // namespace

Plan walkDelivery(const std::vector<std::string>& paths, const Patterns& patterns, const std::string& results) {
    Walk walk(patterns, results);
    for (const std::string& path : paths) walk.start(path);
    return walk.finish(paths);
}

}  // namespace burstlens::qa
