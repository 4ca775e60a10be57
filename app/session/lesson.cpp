#include "app/session/lesson.h"

#include <iomanip>
#include <sstream>

#include "app/demos/demos.h"
#include "app/engine/file_error.h"

namespace burstlens {
namespace {

/// Words as on the command line. Double quotes hold spaces.
std::vector<std::string> wordsOf(const std::string& line) {
    std::vector<std::string> words;
    std::istringstream stream(line);
    for (std::string word; stream >> std::quoted(word);) words.push_back(word);
    require(!words.empty(), "the line names nothing");
    return words;
}

/// After the first word. Returns the layer, if one is named.
std::string readFlags(const std::vector<std::string>& words, Parameters& parameters) {
    std::string layer;
    for (std::size_t at = 1; at < words.size(); ++at) {
        if (!words[at].starts_with("--")) throw InvalidArgument('"' + words[at] + "\" is not a flag");
        const bool off = words[at].starts_with("--no-");
        const std::string name = words[at].substr(off ? 5 : 2);
        const bool isSwitch = name != "layer" && std::holds_alternative<bool>(parameters.declaration(name).initial);
        if (!isSwitch && ++at == words.size()) throw InvalidArgument("--" + name + " needs a value");
        name == "layer" ? void(layer = words[at])
                        : parameters.parse(name, !isSwitch ? words[at]
                                                 : off     ? "false"
                                                           : "true");
    }
    parameters.forgetGiven();
    return layer;
}

void readLine(const std::string& line, Lesson& lesson, Workspace& shown) {
    const std::size_t colon = line.find(':');
    const std::string key = colon == std::string::npos ? "" : lowerCase(trimmed(line.substr(0, colon)));
    const std::string value(trimmed(line.substr(colon + 1)));
    if (line.starts_with("## ")) {
        lesson.steps.push_back({std::string(trimmed(line.substr(3)))});
    } else if (line.starts_with("# ")) {
        lesson.title = trimmed(line.substr(2));
    } else if (key == "version") {
        require(parseInteger(value) == 1, "this release of Burstlens reads lessons of version 1");
    } else if (key == "demo") {
        const std::vector<std::string> words = wordsOf(value);
        shown.demo = words[0];
        readFlags(words, shown.current.settings.demo = demoNamed(words[0]).defaults);
    } else if (key == "show") {
        const std::vector<std::string> words = wordsOf(value);
        if (inspectionNamed(words[0]) == nullptr) throw InvalidArgument("there is no inspection \"" + words[0] + '"');
        Settings& settings = shown.current.settings = {words[0], defaultParameters(), shown.current.settings.demo};
        shown.view.layers = {{words[0], readFlags(words, settings.parameters.at(words[0]))}};
    } else if (lesson.steps.empty()) {
        require(line.empty(), "text belongs in a step, which starts with \"## \" and its title");
    } else if (LessonStep& step = lesson.steps.back(); key == "formula") {
        step.formula += (step.formula.empty() ? "" : "\n") + value;
    } else if (!line.empty() || (!step.text.empty() && !step.text.ends_with('\n'))) {
        step.text += line.empty() ? "\n\n" : line + ' ';
    }
    if (!lesson.steps.empty()) lesson.steps.back().shown = shown;
}

}  // namespace

Lesson Lesson::parse(const std::string& text, const std::string& path) {
    Lesson lesson;
    Workspace shown;
    int number = 0;
    for (const std::string& line : splitAt(text, '\n')) {
        try {
            ++number;
            require(number <= 2000, "a lesson has up to 2,000 lines");
            readLine(line, lesson, shown);
        } catch (const InvalidArgument& error) {
            throw FileError(path, "line " + std::to_string(number) + ": " + error.what());
        }
    }
    if (lesson.title.empty() || lesson.steps.empty())
        throw FileError(path, "a lesson needs a title after \"# \", and steps that each start with \"## \"");
    if (lesson.steps[0].shown.demo.empty()) throw FileError(path, "the first step needs a line such as \"demo: tops\"");
    return lesson;
}

}  // namespace burstlens
