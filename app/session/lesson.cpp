#include "app/session/lesson.h"

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <filesystem>
#include <map>
#include <utility>

#include "app/engine/file_error.h"
#include "app/inspections/shapes.h"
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

/// What the flags of a line say besides its parameters.
struct ViewFlags {
    std::string layer;
    bool isOnMap = false;
    inspections::Parameters measure = inspections::measureParameters();
};

/// Reads flags as the command line does.
ViewFlags readFlags(const std::string& flags, inspections::Parameters& parameters, ColourStyle& style) {
    CLI::App parser;
    parser.set_help_flag();
    parser.allow_extras();
    parser.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    ViewFlags view;
    parser.add_option("--layer", view.layer);
    parser.add_flag("--map", view.isOnMap);
    addParameterFlags(parser, view.measure);
    parser.add_option_function<std::string>("--colour-map",
                                            [&](const std::string& name) { style.colours = parseColourMap(name); });
    parser.add_option_function<std::string>("--range",
                                            [&](const std::string& text) { style.limits = parseLimits(text); });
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
    return view;
}

class LessonReader {
public:
    LessonReader(std::string folder, Demos demos) : folder_(std::move(folder)), demos_(demos) {}

    const Lesson& lesson() const { return lesson_; }

    void readLine(const std::string& line) {
        const std::size_t colon = line.find(':');
        const std::string key = colon == std::string::npos ? "" : lowerCase(trimmed(line.substr(0, colon)));
        const std::string value(trimmed(line.substr(colon + 1)));
        if (line.starts_with("## ")) {
            state_.title = trimmed(line.substr(3));
            state_.text = state_.formula = "";
            lesson_.steps.emplace_back();
            namesFiles_ = false;
        } else if (line.starts_with("# ")) {
            lesson_.title = trimmed(line.substr(2));
        } else if (key == "version") {
            lesson_.version = parseInteger(value).value_or(0);
            require(lesson_.version == 1 || lesson_.version == 2,
                    "this release of Burstlens reads lessons of versions 1 and 2");
        } else if (const auto read = findReading(key)) {
            (this->*read)(value);
        } else if (lesson_.steps.empty()) {
            require(line.empty(), "text belongs in a step, which starts with \"## \" and its title");
        } else if (key == "formula") {
            state_.formula += (state_.formula.empty() ? "" : "\n") + value;
        } else {
            addText(lesson_.version > 1 && line.starts_with('\\') ? line.substr(1) : line);
        }
        if (!lesson_.steps.empty()) lesson_.steps.back() = state_;
    }

private:
    using Reading = void (LessonReader::*)(const std::string& value);

    /// Null for a line of text. In version 1, a line that starts with one of the later keys is text.
    Reading findReading(const std::string& key) const {
        if (key == "demo") return &LessonReader::readDemo;
        if (key == "show") return &LessonReader::readShow;
        const std::map<std::string, Reading> later{
            {"summary", &LessonReader::readSummary}, {"file", &LessonReader::readFile},
            {"choose", &LessonReader::readChoice},   {"sliders", &LessonReader::readSliders},
            {"plot", &LessonReader::readPlot},       {"view", &LessonReader::readView},
            {"answer", &LessonReader::readAnswer},   {"swipe", &LessonReader::readSwipe}};
        if (lesson_.version == 1) return nullptr;
        for (const auto& [known, read] : later) {
            if (key + 's' == known || key == known + 's')
                throw InvalidArgument(
                    fmt::format(R"(the key is "{}:". To start a line of text so, put \ before it)", known));
        }
        return later.contains(key) ? later.at(key) : nullptr;
    }

    void readSummary(const std::string& value) { lesson_.summary = value; }

    void readPlot(const std::string& value) { state_.plot = value == "none" ? "" : value; }

    void readSwipe(const std::string& value) {
        shown_.view.swipe = parseNumber(value).value_or(-1);
        require(shown_.view.swipe >= 0 && shown_.view.swipe <= 1,
                "the swipe line lies from 0 at the left to 1 at the right");
    }

    void readAnswer(const std::string& value) {
        require(value == "shown" || value == "hidden", R"(the answer is "shown" or "hidden")");
        state_.showsAnswer = value == "shown";
    }

    /// A step's first file takes the place of the data before. Further ones join it.
    void readFile(const std::string& value) {
        require(!value.empty(), "the line names no file");
        if (!std::exchange(namesFiles_, true)) forgetData();
        shown_.files.push_back(resolvedPath(value, folder_));
    }

    void readChoice(const std::string& value) {
        const auto [name, text] = splitName(value);
        shown_.current.selection.choose(name, std::string(trimmed(text)));
    }

    void readSliders(const std::string& value) {
        const Edits& edits = shown_.current.edits;
        state_.sliders.clear();
        for (const std::string_view word : splitWords(value)) {
            const std::string& name = state_.sliders.emplace_back(word);
            if (!edits.parameters.at(edits.inspection).has(name) && !edits.demo.has(name))
                throw InvalidArgument(
                    fmt::format(R"(neither the "show:" nor the "demo:" above has a parameter "{}")", name));
        }
        require(state_.sliders.size() <= mostStepSliders, "a step has one or two sliders");
    }

    void readView(const std::string& value) {
        shown_.view.visible.reset();
        if (value == "all") return;
        const std::vector<Point> corners = inspections::parsePoints(value);
        require(corners.size() == 2 && corners[0].x < corners[1].x && corners[0].y < corners[1].y,
                R"(a view is "all", or its top left and bottom right corners, as in 100,50 400,250)");
        shown_.view.visible = {corners[0].x, corners[0].y, corners[1].x - corners[0].x, corners[1].y - corners[0].y};
    }

    void forgetData() {
        shown_.demo = nullptr;
        shown_.files.clear();
        shown_.current.selection = {};
        shown_.current.edits.demo = {};
    }

    void readDemo(const std::string& value) {
        const auto [name, flags] = splitName(value);
        forgetData();
        namesFiles_ = false;
        shown_.demo = &findDemo(demos_, name);
        shown_.current.edits.demo = shown_.demo->defaults;
        readFlags(flags, shown_.current.edits.demo, state_.style);
    }

    void readShow(const std::string& value) {
        const auto [name, flags] = splitName(value);
        const inspections::Inspection* inspection = inspections::inspectionNamed(name);
        if (inspection == nullptr) throw InvalidArgument(fmt::format(R"(there is no inspection "{}")", name));
        Edits& edits = shown_.current.edits;
        edits = {.inspection = inspection, .demo = edits.demo};
        state_.style = {};
        state_.sliders.clear();
        state_.plot.clear();
        state_.showsAnswer = true;
        const ViewFlags view = readFlags(flags, edits.parameters.at(inspection), state_.style);
        shown_.view = {.layers = {{name, view.layer}},
                       .orientation = view.isOnMap ? Orientation::Map : Orientation::AsStored};
        edits.measure = view.measure;
        const inspections::Parameters own = edits.parameters.at(inspection);
        for (const inspections::Parameter& parameter : own.declared()) {
            if (!own.isDefault(parameter.name))
                shareBetweenTabs(parameter, own.value(parameter.name), edits.parameters);
        }
    }

    /// Lines join into paragraphs, which an empty line ends.
    void addText(const std::string& line) {
        std::string& text = state_.text;
        if (!line.empty()) {
            text += line + ' ';
        } else if (!text.empty() && !text.ends_with('\n')) {
            text += "\n\n";
        }
    }

    std::string folder_;
    Demos demos_;
    Lesson lesson_;
    LessonStep state_;  ///< A step shows what the one before did, unless it says otherwise.
    Workspace& shown_ = state_.shown;
    bool namesFiles_ = false;
};

}  // namespace

Lesson Lesson::parse(const std::string& text, const std::string& path, Demos demos) {
    LessonReader reader((std::filesystem::path(path).parent_path() / ".").string(), demos);
    int number = 0;
    for (const std::string& line : splitAt(text, '\n')) {
        try {
            require(++number <= mostLines, "a lesson has up to 2,000 lines");
            reader.readLine(line);
        } catch (const InvalidArgument& error) {
            throw FileError(path, fmt::format("line {}: {}", number, error.what()));
        }
    }
    Lesson lesson = reader.lesson();
    lesson.path = path;
    if (lesson.title.empty() || lesson.steps.empty())
        throw FileError(path, "a lesson needs a title after \"# \", and steps that each start with \"## \"");
    if (lesson.steps[0].shown.demo == nullptr && lesson.steps[0].shown.files.empty())
        throw FileError(path, R"(the first step needs a line such as "demo: tops", or in version 2 "file: photo.png")");
    return lesson;
}

}  // namespace burstlens::session
