#include "app/session/settings.h"

#include <filesystem>

#include "app/engine/file_error.h"
#include "app/inspections/chain.h"
#include "app/inspections/json.h"

namespace burstlens::session {
namespace {

namespace fs = std::filesystem;

std::string withPaths(const inspections::Parameter& parameter, const std::string& text, const PathChange& change) {
    if (!change || text.empty()) return text;
    if (parameter.kind != inspections::TextKind::Source)
        return parameter.kind == inspections::TextKind::File ? change(text) : text;
    const inspections::Chain source = inspections::parseChain(text);
    inspections::Parameters parameters = source->parameters;
    for (const inspections::Parameter& inner : parameters.declared())
        parameters.assign(inner.name, withPaths(inner, parameters.text(inner.name), change));
    return inspections::chainText(inspections::makeChain(*source->inspection, source->layer, parameters));
}

/// Links in its folders are followed, so that ".." means what the system takes it to. The name itself stays.
fs::path located(const fs::path& path) {
    std::error_code ignored;
    fs::path whole = fs::absolute(path, ignored).lexically_normal();
    if (!whole.has_filename()) whole = whole.parent_path();
    return fs::weakly_canonical(whole.parent_path(), ignored) / whole.filename();
}

}  // namespace

AllParameters defaultParameters() {
    AllParameters all;
    for (const inspections::Inspection* inspection : inspections::allInspections())
        all[inspection] = inspection->defaults();
    return all;
}

void shareBetweenTabs(const inspections::Parameter& changed, const inspections::ParameterValue& value,
                      AllParameters& all) {
    if (changed.link.empty()) return;
    for (auto& [inspection, parameters] : all) {
        for (const inspections::Parameter& other : parameters.declared()) {
            if (other.link == changed.link) parameters.set(other.name, value);
        }
    }
}

io::Json storedForm(const inspections::Parameters& parameters, const PathChange& change) {
    io::Json json = io::Json::object();
    for (const inspections::Parameter& parameter : parameters.declared())
        json[parameter.name] = withPaths(parameter, parameters.text(parameter.name), change);
    return json;
}

void readParameters(const io::JsonEntry& stored, inspections::Parameters& parameters, const PathChange& change) {
    for (const std::string& name : stored.keys()) {
        if (!parameters.has(name)) stored[name].fail("is not a parameter that this build knows");
        if (!stored.has(name)) stored.fail("has no value for " + name);
    }
    // In the declared order, since one parameter can move another's default.
    for (const inspections::Parameter& parameter : parameters.declared()) {
        if (!stored.has(parameter.name)) continue;
        const io::JsonEntry entry = stored[parameter.name];
        try {
            parameters.assign(
                parameter.name,
                withPaths(parameter, entry.json().is_string() ? entry.text() : entry.json().dump(), change));
        } catch (const InvalidArgument& error) {
            entry.fail(std::string("is wrong: ") + error.what());
        }
    }
}

void readParameters(const io::JsonEntry& stored, AllParameters& all, const PathChange& change) {
    for (const std::string& name : stored.keys()) {
        if (inspections::inspectionNamed(name) == nullptr) stored[name].fail("is not an inspection");
        readParameters(stored[name], all.at(inspections::inspectionNamed(name)), change);
    }
}

std::string userFolder(const std::string& name) {
    const auto variable = [](const char* key) { return fs::path(std::getenv(key) != nullptr ? std::getenv(key) : ""); };
    fs::path root = variable("XDG_CONFIG_HOME");
    if (root.empty()) root = variable("APPDATA");
    if (root.empty()) root = variable("HOME") / ".config";
    return (root / "Burstlens" / name).string();
}

std::string relativePath(const std::string& path, const std::string& folder) {
    const fs::path relative = located(path).lexically_relative(located(fs::path(folder) / "name").parent_path());
    return (relative.empty() ? located(path) : relative).generic_string();
}

std::string resolvedPath(const std::string& stored, const std::string& folder) {
    return (located(fs::path(folder) / "name").parent_path() / stored).lexically_normal().string();
}

void requireFormat(const io::JsonEntry& root, const std::string& format, int newest, const std::string& path) {
    if (!root.has("format") || root.json()["format"] != format)
        throw FileError(path, "this is another kind of file: it needs \"format\": \"" + format + '"');
    io::requireVersion(root, newest);
}

}  // namespace burstlens::session
