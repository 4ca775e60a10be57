#include "app/session/lesson.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "app/engine/file_error.h"
#include "app/session/parameter_flags.h"

namespace burstlens::session {
namespace {

constexpr int mostLines = 2000;

/// Splits a line into its first word and the rest.
std::pair<std::string, std::string> splitName(const std::string& line) {
    require(!line.empty(), "the line names nothing");
    const std::size_t end = std::min(line.find_first_of(" \t"), line.size());
    return {line.substr(0, end), line.substr(end)};
}

/// Reads flags as the command line does. Returns the layer, if one is named.
std::string readFlags(const std::string& flags, inspections::Parameters& parameters) {
    CLI::App parser;
    parser.set_help_flag();
    parser.allow_extras();
    parser.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    std::string layer;
    parser.add_option("--layer", layer);
    addParameterFlags(parser, parameters, SwitchFlags::OnAndOff);
    try {
        parser.parse(flags);
    } catch (const CLI::ParseError& error) {
        throw InvalidArgument(fmt::format("a flag needs a value ({})", error.what()));
    }
    for (const std::string& word : parser.remaining()) {
        throw InvalidArgument(word.starts_with("--") ? "there is no parameter " + word
                                                     : fmt::format(R"("{}" is not a flag)", word));
    }
    parameters.forgetGiven();
    return layer;
}

class LessonReader {
public:
    explicit LessonReader(Demos demos) : demos_(demos) {}

    const Lesson& lesson() const { return lesson_; }

    void readLine(const std::string& line) {
        const std::size_t colon = line.find(':');
        const std::string key = colon == std::string::npos ? "" : lowerCase(trimmed(line.substr(0, colon)));
        const std::string value(trimmed(line.substr(colon + 1)));
        if (line.starts_with("## ")) {
            lesson_.steps.push_back({.title = std::string(trimmed(line.substr(3)))});
        } else if (line.starts_with("# ")) {
            lesson_.title = trimmed(line.substr(2));
        } else if (key == "version") {
            require(parseInteger(value) == 1, "this release of Burstlens reads lessons of version 1");
        } else if (key == "demo") {
            readDemo(value);
        } else if (key == "show") {
            readShow(value);
        } else if (lesson_.steps.empty()) {
            require(line.empty(), "text belongs in a step, which starts with \"## \" and its title");
        } else if (key == "formula") {
            std::string& formula = lesson_.steps.back().formula;
            formula += (formula.empty() ? "" : "\n") + value;
        } else {
            addText(line);
        }
        if (!lesson_.steps.empty()) lesson_.steps.back().shown = shown_;
    }

private:
    void readDemo(const std::string& value) {
        const auto [name, flags] = splitName(value);
        shown_.demo = &findDemo(demos_, name);
        shown_.current.edits.demo = shown_.demo->defaults;
        readFlags(flags, shown_.current.edits.demo);
    }

    void readShow(const std::string& value) {
        const auto [name, flags] = splitName(value);
        const inspections::Inspection* inspection = inspections::inspectionNamed(name);
        if (inspection == nullptr) throw InvalidArgument(fmt::format(R"(there is no inspection "{}")", name));
        Edits& edits = shown_.current.edits;
        edits = {.inspection = inspection, .demo = edits.demo};
        shown_.view.layers = {{name, readFlags(flags, edits.parameters.at(inspection))}};
        const inspections::Parameters own = edits.parameters.at(inspection);
        for (const inspections::Parameter& parameter : own.declared()) {
            if (!own.isDefault(parameter.name))
                shareBetweenTabs(parameter, own.value(parameter.name), edits.parameters);
        }
    }

    /// Lines join into paragraphs, which an empty line ends.
    void addText(const std::string& line) {
        std::string& text = lesson_.steps.back().text;
        if (!line.empty()) {
            text += line + ' ';
        } else if (!text.empty() && !text.ends_with('\n')) {
            text += "\n\n";
        }
    }

    Demos demos_;
    Lesson lesson_;
    Workspace shown_;  ///< A step shows what the one before did, unless it says otherwise.
};

}  // namespace

Lesson Lesson::parse(const std::string& text, const std::string& path, Demos demos) {
    LessonReader reader(demos);
    int number = 0;
    for (const std::string& line : splitAt(text, '\n')) {
        try {
            require(++number <= mostLines, "a lesson has up to 2,000 lines");
            reader.readLine(line);
        } catch (const InvalidArgument& error) {
            throw FileError(path, fmt::format("line {}: {}", number, error.what()));
        }
    }
    const Lesson& lesson = reader.lesson();
    if (lesson.title.empty() || lesson.steps.empty())
        throw FileError(path, "a lesson needs a title after \"# \", and steps that each start with \"## \"");
    if (lesson.steps[0].shown.demo == nullptr)
        throw FileError(path, "the first step needs a line such as \"demo: tops\"");
    return lesson;
}

}  // namespace burstlens::session
