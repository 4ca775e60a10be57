#include "app/session/preset.h"

#include <filesystem>

#include "app/engine/file_error.h"
#include "app/inspections/json.h"

namespace burstlens::session {
namespace {

namespace fs = std::filesystem;

constexpr const char* presetFormat = "burstlens-preset";

bool suitsAnyData(const inspections::Parameter& parameter) {
    return (parameter.kind == inspections::TextKind::Plain || parameter.kind == inspections::TextKind::Typed) &&
           !parameter.describesFile;
}

}  // namespace

std::string presetPath(const std::string& name) {
    require(!name.empty() && name[0] != '.' && name.find_first_of("/\\:") == std::string::npos,
            "a preset's name cannot be empty, start with a dot, or hold / \\ or :");
    return (fs::path(userFolder("presets")) / (name + ".json")).string();
}

std::vector<std::string> presetNames() {
    std::vector<std::string> names;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(userFolder("presets"), ignored)) {
        if (entry.path().extension() == ".json") names.push_back(entry.path().stem().string());
    }
    std::sort(names.begin(), names.end());
    return names;
}

Preset Preset::read(const std::string& nameOrPath) {
    const std::vector<std::string> names = presetNames();
    std::error_code ignored;
    const std::string path =
        !fs::is_regular_file(nameOrPath, ignored) && std::count(names.begin(), names.end(), nameOrPath) > 0
            ? presetPath(nameOrPath)
            : nameOrPath;
    const io::Json json = io::readJsonFile(path);
    return of(io::JsonEntry(json, {}, path), path);
}

Preset Preset::of(const io::JsonEntry& root, const std::string& path) {
    requireFormat(root, presetFormat, 1, path);
    Preset preset{.path = path};
    if (root.has("parameters")) readParameters(root["parameters"], preset.parameters);
    for (const std::string& name : root.keysUnder("limits")) {
        const io::JsonEntry entry = root["limits"][name];
        Limit& limit = preset.limits[name];
        for (const std::string& side : entry.keys()) {
            if ((side != "min" && side != "max") || !entry.has(side))
                entry.fail("takes \"min\" and \"max\", each with a number");
        }
        if (entry.has("min")) limit.least = entry["min"].number();
        if (entry.has("max")) limit.most = entry["max"].number();
    }
    return preset;
}

io::Json Preset::json() const {
    io::Json json{
        {"format", presetFormat}, {"version", 1}, {"parameters", io::Json::object()}, {"limits", io::Json::object()}};
    for (const inspections::Inspection* inspection : inspections::allInspections()) {
        const inspections::Parameters& own = parameters.at(inspection);
        for (const inspections::Parameter& parameter : own.declared()) {
            if (suitsAnyData(parameter))
                json["parameters"][inspection->about().name][parameter.name] = own.text(parameter.name);
        }
    }
    for (const auto& [name, limit] : limits) {
        io::Json& entry = json["limits"][name] = io::Json::object();
        if (limit.least) entry["min"] = *limit.least;
        if (limit.most) entry["max"] = *limit.most;
    }
    return json;
}

void Preset::save(const std::string& name) const {
    std::error_code ignored;
    fs::create_directories(userFolder("presets"), ignored);
    Preset whole = *this;
    if (fs::exists(presetPath(name), ignored)) whole.limits.merge(read(presetPath(name)).limits);
    io::writeJsonFile(presetPath(name), whole.json());
}

void Preset::applyTo(const inspections::Inspection& inspection, inspections::Parameters& own) const {
    for (const inspections::Parameter& parameter : own.declared()) {
        if (suitsAnyData(parameter) && !own.isGiven(parameter.name))
            own.set(parameter.name, parameters.at(&inspection).value(parameter.name));
    }
}

}  // namespace burstlens::session
