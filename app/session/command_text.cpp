#include "app/session/command_text.h"

#include <filesystem>
#include <sstream>

#include "app/engine/raw_bytes.h"
#include "app/session/task.h"

namespace burstlens::session {
namespace {

void addFlags(const inspections::Parameters& parameters, std::vector<std::string>& words) {
    for (const inspections::Parameter& parameter : parameters.declared()) {
        const std::string& name = parameter.name;
        if (parameters.isDefault(name) || !parameters.whyIdle(name).empty()) continue;
        const auto* on = std::get_if<bool>(&parameters.value(name));
        words.push_back(on != nullptr ? (*on ? "--" : "--no-") + name
                                      : "--" + name + '=' + shellWord(parameters.text(name)));
    }
}

/// A clipboard holds only Unicode, so the shell has to make a byte that is not UTF-8 from its octal code.
std::string printedByte(char byte) {
    std::ostringstream word;
    word << R"("$(printf '\)" << std::oct << static_cast<int>(static_cast<unsigned char>(byte)) << "')\"";
    return word.str();
}

}  // namespace

std::string shellWord(const std::string& text) {
    const auto plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("%+,-./:=@_").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (!text.empty() && std::all_of(text.begin(), text.end(), plain)) return text;
    std::string quoted = "'";
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t length = plainCharacterLength(rest);
        if (length == 0)
            quoted += '\'' + printedByte(rest.front()) + '\'';
        else if (rest.front() == '\'')
            quoted += "'\\''";
        else
            quoted += rest.substr(0, length);
        rest.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return quoted + '\'';
}

std::string commandOf(const Workspace& given, const OpenDataPtr& data, const std::string& device) {
    Workspace workspace = given;
    workspace.changePaths([](const std::string& path) { return std::filesystem::absolute(path).string(); });
    const Edits& edits = workspace.current.edits;
    const inspections::Inspection& inspection = *edits.inspection;
    std::vector<std::string> words;
    if (const Demo* demo = workspace.demo) {
        const std::string folder = "burstlens-" + demo->name + "-demo";
        words = {"burstlens", "demo", demo->name};
        addFlags(edits.demo, words);
        words.insert(words.end(), {"-o", folder, ">/dev/null", "&&"});
        for (const std::string& file : demo->files(edits.demo)) workspace.files.push_back(folder + '/' + file);
        if (!demo->dem.empty() && workspace.current.selection.dem.empty())
            workspace.current.selection.dem = folder + '/' + demo->dem;
    }
    const Task task{.data = data,
                    .inspection = &inspection,
                    .parameters = inspection.fitted(data->input, edits.parameters.at(&inspection))};
    if (task.ignoresSecondImage()) {
        workspace.files.resize(1);
        workspace.current.selection.secondaryImage.clear();
    }
    words.insert(words.end(), {"burstlens", inspection.about().name});
    for (const std::string& file : workspace.files) words.push_back(shellWord(file));
    for (const Fact& choice : workspace.current.selection.choices())
        words.push_back("--" + choice.label + '=' + shellWord(choice.text));
    addFlags(task.parameters, words);
    // The picked keypoint is described among the details.
    if (task.parameters.has("pick") && !task.parameters.isDefault("pick")) words.emplace_back("--details");
    const std::size_t before = words.size();
    addFlags(edits.measure, words);
    if (const auto layer = workspace.view.layers.find(inspection.about().name);
        words.size() > before && layer != workspace.view.layers.end() && !layer->second.empty())
        words.push_back("--layer=" + shellWord(layer->second));
    words.push_back("--device=" + device);
    return joined(words, " ");
}

}  // namespace burstlens::session
