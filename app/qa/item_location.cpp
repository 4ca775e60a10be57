// How Results finds an item's files, and says which they are, when the results folder may have moved.
#include <filesystem>

#include "app/engine/file_error.h"
#include "app/engine/md5.h"
#include "app/inspections/json.h"
#include "app/io/sentinel1/checksums.h"
#include "app/qa/fingerprint.h"
#include "app/qa/results.h"

namespace burstlens::qa {
namespace {

namespace fs = std::filesystem;

constexpr const char* originFormat = "burstlens-qa-origin";

std::vector<std::string> resolveAll(const std::vector<std::string>& files, const std::string& folder) {
    std::vector<std::string> paths(files.size());
    std::transform(files.begin(), files.end(), paths.begin(),
                   [&](const std::string& file) { return session::resolvedPath(file, folder); });
    return paths;
}

/// The files that an item's path names, of which a pair has two. None unless they are absolute.
std::vector<std::string> absoluteFilesIn(const std::string& path) {
    if (!path.starts_with('/')) return {};
    std::vector<std::string> files{path};
    if (const std::size_t plus = path.find(" + /"); plus != std::string::npos)
        files = {path.substr(0, plus), path.substr(plus + 3)};
    for (std::string& file : files) file = session::resolvedPath(session::relativePath(file, "/"), "/");
    return files;
}

/// Where the files may be, the likeliest first: beside the folder, beside its origin, where the check was told they
/// are, and under the folders above the results and the current one.
std::vector<std::vector<std::string>> listPlaces(const ItemIdentity& item, const std::string& folder,
                                                 const std::optional<std::string>& origin) {
    std::vector<std::vector<std::string>> places{resolveAll(item.files, folder)};
    if (origin) places.push_back(resolveAll(item.files, *origin));
    if (const auto spelt = absoluteFilesIn(item.path); spelt.size() == item.files.size()) places.push_back(spelt);
    std::vector<std::string> ends(item.files.size());
    std::transform(item.files.begin(), item.files.end(), ends.begin(), withoutParentSteps);
    for (fs::path above = session::resolvedPath(".", folder); above.has_relative_path(); above = above.parent_path())
        places.push_back(resolveAll(ends, above.string()));
    places.push_back(resolveAll(ends, "."));
    return places;
}

std::vector<std::string> hashAppearance(const io::JsonEntry& record) {
    if (record["status"].text() == "error") return {md5Of("error")};
    std::vector<std::string> hashes;
    if (!record["thumbnail"].text().empty()) hashes.push_back(md5Of(record["thumbnail"].text()));
    if (!record["measures"].keys().empty()) hashes.push_back(md5Of(io::jsonText(record["measures"].json())));
    // These tell files apart too, and stay the same on another device and with another grey range or orbit fit.
    if (record["measures"].has("sharpness"))
        hashes.push_back(md5Of(roughText(record["measures"]["sharpness"].number(), 5)));
    if (record["measures"].has("day")) hashes.push_back(md5Of(exactText(record["measures"]["day"].number())));
    if (record["members"].items().empty()) return hashes;
    // The names of a pair's two products hold their times and unique identifiers.
    std::string names;
    for (const std::string& file : textsIn(record["files"])) names += fs::path(file).filename().string();
    hashes.push_back(md5Of(names));
    return hashes;
}

}  // namespace

void Results::keepOrigin() const {
    io::writeJsonFile(pathOf("origin.json"),
                      {{"format", originFormat}, {"version", 1}, {"folder", session::resolvedPath(".", folder_)}});
}

std::optional<std::string> Results::origin() const {
    try {
        const std::string path = pathOf("origin.json");
        const io::Json json = io::readJsonFile(path);
        const io::JsonEntry root(json, {}, path);
        session::requireFormat(root, originFormat, 1, path);
        return root["folder"].text();
    } catch (const FileError&) {
        return std::nullopt;
    }
}

ItemIdentity Results::readIdentity(const std::string& id, const std::string& itemPath) const {
    ItemIdentity identity{.id = id, .path = itemPath};
    try {
        const std::string path = pathOf("items/" + id + ".json");
        const io::Json json = io::readJsonFile(path);
        const io::JsonEntry record(json, {}, path);
        identity.files = textsIn(record["files"]);
        identity.appearance = hashAppearance(record);
        if (record.has("fingerprint")) identity.fingerprint = record["fingerprint"].text();
        return identity;
    } catch (const FileError&) {
        return identity;
    }
}

std::vector<std::string> Results::locate(const ItemIdentity& item) const {
    const std::optional<std::string> from = origin();
    std::vector<std::string> beside = resolveAll(item.files, folder_);
    if (from == session::resolvedPath(".", folder_) && allExist(beside)) return beside;
    for (const std::vector<std::string>& place : listPlaces(item, folder_, from)) {
        if (allExist(place) && (item.fingerprint.empty() || fingerprintFiles(place) == item.fingerprint)) return place;
    }
    return resolveAll(item.files, from.value_or(folder_));
}

std::vector<std::string> Results::findFiles(const QaItem& item) const {
    ItemIdentity identity = readIdentity(item.id, item.path);
    identity.files = item.files;
    return locate(identity);
}

ItemIdentity Results::identifyRecorded(const std::string& id, const std::string& itemPath) const {
    ItemIdentity identity = readIdentity(id, itemPath);
    // Without a fingerprint, a file that a search turns up could be a namesake.
    identity.locations = identity.fingerprint.empty() ? absoluteFilesIn(itemPath) : locate(identity);
    return identity;
}

ItemIdentity Results::identifyPresent(const QaItem& item) const {
    ItemIdentity identity = readIdentity(item.id, item.path);
    identity.files = item.files;
    identity.locations = resolveAll(item.files, folder_);
    if (identity.fingerprint.empty()) identity.fingerprint = fingerprintFiles(identity.locations);
    return identity;
}

}  // namespace burstlens::qa
