#include "app/session/workspace.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "app/engine/colour_maps.h"
#include "app/engine/file_error.h"
#include "app/engine/text.h"
#include "app/inspections/inspection.h"
#include "app/inspections/json.h"
#include "app/io/text/json_file.h"

namespace burstlens::session {
namespace {

constexpr const char* workspaceFormat = "burstlens-workspace";

template <class Names>
std::size_t indexIn(const Names& names, const io::JsonEntry& entry) {
    const auto found = std::find(names.begin(), names.end(), entry.text());
    if (found == names.end()) entry.fail("must be one of " + joined({names.begin(), names.end()}));
    return found - names.begin();
}

ColourMap readColourMap(const io::JsonEntry& entry) {
    const std::optional<ColourMap> map = findColourMap(entry.text());
    if (!map) entry.fail("must be one of " + joined(colourMapNames()));
    return *map;
}

bool areLimits(Range range) { return range.low < range.high && std::isfinite(range.high - range.low); }

Range readLimits(const io::JsonEntry& entry) {
    const std::vector<io::JsonEntry> ends = entry.list();
    const Range range = ends.size() == 2
                            ? Range{static_cast<float>(ends[0].number()), static_cast<float>(ends[1].number())}
                            : Range{0, 0};
    if (!areLimits(range)) entry.fail("must be a number and a larger one");
    return range;
}

io::Json variantJson(const Variant& variant) {
    const Edits& edits = variant.edits;
    io::Json json{{"selection", io::jsonOf(variant.selection.choices())},
                  {"inspection", edits.inspection->about().name},
                  {"demo_parameters", storedForm(edits.demo)},
                  {"measure", storedForm(edits.measure)}};
    for (const inspections::Inspection* inspection : inspections::allInspections())
        json["parameters"][inspection->about().name] = storedForm(edits.parameters.at(inspection));
    return json;
}

Variant variantIn(const io::JsonEntry& entry, const Demo* demo) {
    Variant variant;
    Edits& edits = variant.edits;
    for (const std::string& name : entry.keysUnder("selection"))
        variant.selection.choose(name, entry["selection"][name].text());
    if (entry.has("inspection")) edits.inspection = inspections::inspectionNamed(entry["inspection"].text());
    if (edits.inspection == nullptr) entry["inspection"].fail("is not an inspection");
    if (demo != nullptr) edits.demo = demo->defaults;
    if (entry.has("demo_parameters")) readParameters(entry["demo_parameters"], edits.demo);
    if (entry.has("measure")) readParameters(entry["measure"], edits.measure);
    if (entry.has("parameters")) readParameters(entry["parameters"], edits.parameters);
    return variant;
}

ViewState viewIn(const io::JsonEntry& entry) {
    ViewState view;
    for (const std::string& name : entry.keysUnder("layers")) view.layers[name] = entry["layers"][name].text();
    for (const std::string& name : entry.keysUnder("colours"))
        view.colours[name] = readColourMap(entry["colours"][name]);
    for (const std::string& name : entry.keysUnder("limits")) view.limits[name] = readLimits(entry["limits"][name]);
    if (entry.has("visible")) {
        const std::vector<io::JsonEntry> numbers = entry["visible"].list();
        if (numbers.size() != 4 || std::any_of(numbers.begin(), numbers.end(),
                                               [](const io::JsonEntry& one) { return std::abs(one.number()) > 1e9; }))
            entry["visible"].fail("must be left, top, width and height");
        view.visible = {numbers[0].number(), numbers[1].number(), std::max(0.01, numbers[2].positive()),
                        std::max(0.01, numbers[3].positive())};
    }
    if (entry.has("swipe")) view.swipe = std::clamp(entry["swipe"].number(), 0.0, 1.0);
    view.groundProportions = !entry.has("ground_proportions") || entry["ground_proportions"].json() != false;
    if (entry.has("comparison")) view.comparison = comparisonModes.at(indexIn(comparisonModes, entry["comparison"]));
    if (entry.has("orientation"))
        view.orientation = static_cast<Orientation>(indexIn(orientationNames, entry["orientation"]));
    if (entry.has("overlays")) {
        for (const io::JsonEntry& overlay : entry["overlays"].list()) view.overlays.push_back(overlay.text());
    }
    return view;
}

std::string folderOf(const std::string& path) { return (std::filesystem::path(path).parent_path() / ".").string(); }

}  // namespace

Range parseLimits(const std::string& text) {
    const std::vector<std::string> ends = splitAt(text, ',');
    const Range range{static_cast<float>(parseNumber(ends.front()).value_or(noData)),
                      static_cast<float>(parseNumber(ends.back()).value_or(noData))};
    if (ends.size() != 2 || !areLimits(range))
        throw InvalidArgument(fmt::format(R"(--range takes a number and a larger one, as in 0,0.8, not "{}")", text));
    return range;
}

ColourMap parseColourMap(const std::string& name) {
    const std::optional<ColourMap> map = findColourMap(lowerCase(name));
    if (!map) throw InvalidArgument(fmt::format(R"(--colour-map takes {}, not "{}")", joined(colourMapNames()), name));
    return *map;
}

void Workspace::changePaths(const PathChange& change) {
    std::transform(files.begin(), files.end(), files.begin(), change);
    std::ranges::transform(view.overlays, view.overlays.begin(), change);
    for (Variant* variant : {&current, pinned ? &*pinned : nullptr}) {
        if (variant == nullptr) continue;
        for (std::string* path : variant->selection.paths()) *path = change(*path);
        for (auto& [inspection, parameters] : variant->edits.parameters)
            readParameters(io::JsonEntry(storedForm(parameters, change), {}, inspection->about().name), parameters);
    }
}

Workspace Workspace::read(const std::string& path, Demos demos) {
    const io::Json json = io::readJsonFile(path);
    const io::JsonEntry root(json, {}, path);
    requireFormat(root, workspaceFormat, 1, path);
    Workspace workspace;
    try {
        if (root.has("demo") && !root["demo"].text().empty()) {
            workspace.demo = &findDemo(demos, root["demo"].text());
        } else {
            for (const io::JsonEntry& file : root["files"].list()) workspace.files.push_back(file.text());
        }
        workspace.current = variantIn(root, workspace.demo);
        if (root.has("pinned")) workspace.pinned = variantIn(root["pinned"], workspace.demo);
    } catch (const InvalidArgument& error) {
        throw FileError(path, error.what());
    }
    if (root.has("view")) workspace.view = viewIn(root["view"]);
    workspace.changePaths([&](const std::string& stored) { return resolvedPath(stored, folderOf(path)); });
    return workspace;
}

void Workspace::write(const std::string& path) const {
    Workspace stored = *this;
    std::vector<std::string> inputs;
    stored.changePaths([&](const std::string& own) { return relativePath(inputs.emplace_back(own), folderOf(path)); });
    io::Json json{{"format", workspaceFormat}, {"version", 1}};
    if (demo == nullptr)
        json["files"] = stored.files;
    else
        json["demo"] = demo->name;
    json.update(variantJson(stored.current));
    if (pinned) json["pinned"] = variantJson(*stored.pinned);
    json["view"] = {{"layers", view.layers},
                    {"colours", io::Json::object()},
                    {"visible", inspections::orNull(view.visible)},
                    {"ground_proportions", view.groundProportions},
                    {"comparison", view.comparison},
                    {"swipe", view.swipe},
                    {"orientation", orientationNames.at(static_cast<std::size_t>(view.orientation))}};
    if (!view.overlays.empty()) json["view"]["overlays"] = stored.view.overlays;
    for (const auto& [layer, map] : view.colours) json["view"]["colours"][layer] = colourMapName(map);
    for (const auto& [scale, range] : view.limits) json["view"]["limits"][scale] = {range.low, range.high};
    io::writeJsonFile(path, json, inputs);
}

bool isWorkspace(const std::string& path) {
    const std::string name = lowerCase(path);
    std::string start(256, '\0');
    if (std::error_code ignored; name.ends_with(".json") && std::filesystem::is_regular_file(path, ignored))
        std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return name.ends_with(workspaceExtension) || start.find(workspaceFormat) != std::string::npos;
}

}  // namespace burstlens::session
