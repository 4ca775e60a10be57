#include "app/session/lesson_capture.h"

#include <fmt/format.h>

#include <filesystem>
#include <regex>

#include "app/engine/colour_maps.h"
#include "app/engine/text.h"
#include "app/inspections/parameters.h"
#include "app/io/files/byte_source.h"
#include "app/io/output/output_file.h"
#include "app/session/settings.h"
#include "app/session/workspace.h"

namespace burstlens::session {
namespace {

/// The flags that differ from their defaults, as a lesson's line has them.
std::string flagsText(const inspections::Parameters& parameters) {
    std::string text;
    for (const inspections::Parameter& parameter : parameters.declared()) {
        const std::string& name = parameter.name;
        if (parameters.isDefault(name) || !parameters.whyIdle(name).empty()) continue;
        const std::string value = parameters.text(name);
        if (const auto* on = std::get_if<bool>(&parameters.value(name))) {
            text += (*on ? " --" : " --no-") + name;
        } else {
            const bool needsQuotes = value.empty() || value.find_first_of(" \t'`") != std::string::npos;
            text += needsQuotes ? fmt::format(R"( --{} "{}")", name, value) : fmt::format(" --{}={}", name, value);
        }
    }
    return text;
}

std::string dataLines(const Workspace& shown, const std::string& folder) {
    std::string text;
    if (shown.demo != nullptr)
        text = fmt::format("demo: {}{}\n", shown.demo->name, flagsText(shown.current.edits.demo));
    for (const std::string& file : shown.files) text += fmt::format("file: {}\n", relativePath(file, folder));
    for (const Fact& choice : shown.current.selection.choices())
        text += fmt::format("choose: {} {}\n", choice.label, choice.text);
    return text;
}

std::string showLines(const LessonStep& step) {
    const Edits& edits = step.shown.current.edits;
    const ViewState& view = step.shown.view;
    const std::string& name = edits.inspection->about().name;
    std::string text = "show: " + name + flagsText(edits.parameters.at(edits.inspection)) + flagsText(edits.measure);
    if (view.orientation == Orientation::Map) text += " --map";
    if (view.layers.contains(name) && !view.layers.at(name).empty()) text += " --layer " + view.layers.at(name);
    if (step.style.colours) text += " --colour-map " + colourMapName(*step.style.colours);
    if (const auto& limits = step.style.limits) text += fmt::format(" --range={},{}", limits->low, limits->high);
    text += '\n';
    if (view.visible && view.orientation != Orientation::Flipped) {
        const auto [left, top, width, height] = *view.visible;
        text += fmt::format("view: {:.2f},{:.2f} {:.2f},{:.2f}\n", left, top, left + width, top + height);
    }
    if (view.swipe != ViewState().swipe) text += fmt::format("swipe: {:.3f}\n", view.swipe);
    if (!step.sliders.empty()) text += fmt::format("sliders: {}\n", joined(step.sliders, " "));
    if (!step.plot.empty()) text += fmt::format("plot: {}\n", step.plot);
    return text;
}

/// A backslash keeps a line of text from being read as a title or a key.
std::string asText(const std::string& line) {
    const std::regex special(
        R"(^(#|\\|(version|summarys?|formula|demo|files?|chooses?|show|views?|sliders?|plots?|answers?|swipes?)\s*:))",
        std::regex::icase);
    return std::regex_search(line, special) ? '\\' + line : line;
}

std::string stepText(const LessonStep& step, const std::string& folder) {
    std::string text = fmt::format("\n## {}\n", step.title);
    for (const std::string& line : splitAt(step.text, '\n')) text += asText(line) + '\n';
    if (!step.formula.empty()) text += fmt::format("formula: {}\n", step.formula);
    return text + dataLines(step.shown, folder) + showLines(step);
}

/// Lines of text that version 2 would take for its own keys stay text.
std::string inVersion2(const std::string& text) {
    const std::regex versionLine(R"(^version\s*:)", std::regex::icase);
    const std::regex laterKey(R"(^(\\|(summarys?|files?|chooses?|views?|sliders?|plots?|answers?|swipes?)\s*:))",
                              std::regex::icase);
    std::string changed = "version: 2\n";
    for (const std::string& line : splitAt(text, '\n')) {
        if (!std::regex_search(line, versionLine))
            changed += (std::regex_search(line, laterKey) ? "\\" : "") + line + '\n';
    }
    return changed;
}

}  // namespace

void appendStep(const std::string& path, const std::string& title, const LessonStep& step, Demos demos) {
    std::string text = fmt::format("# {}\nversion: 2\n", title);
    if (std::error_code ignored; std::filesystem::exists(path, ignored)) {
        text = io::readPlainText(path, largestLesson);
        if (Lesson::parse(text, path, demos).version == 1) text = inVersion2(text);
        if (!text.ends_with('\n')) text += '\n';
    }
    LessonStep stored = step;
    stored.shown.changePaths([](const std::string& own) { return std::filesystem::absolute(own).string(); });
    text += stepText(stored, (std::filesystem::path(path).parent_path() / ".").string());
    Lesson::parse(text, path, demos);  // What would not read back is never written.

    io::OutputFile file(path, step.shown.files);
    file.write(text);
    file.commit();
}

}  // namespace burstlens::session
