#include "app/io/text/json_file.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "app/engine/file_error.h"
#include "app/engine/raw_bytes.h"
#include "app/io/files/byte_source.h"
#include "app/io/output/output_file.h"
#include "app/model/product.h"

namespace burstlens::io {
namespace {

constexpr int deepestJson = 64;
constexpr std::size_t mostEntries = 1000;

/// Copying a document recurses, so its depth has to be known before it is built. This pass keeps nothing: a callback
/// that kept values would take quadratic time on a long list of objects.
void requireShallowJson(const std::string& text, const std::string& path) {
    const auto checkAndDiscard = [&](int depth, Json::parse_event_t event, const Json&) {
        const bool opens = event == Json::parse_event_t::object_start || event == Json::parse_event_t::array_start;
        if (opens && depth >= deepestJson)
            throw FileError(path, fmt::format("the JSON is nested deeper than the limit of {}", deepestJson));
        return false;
    };
    std::ignore = Json::parse(text, checkAndDiscard, /*allow_exceptions=*/true, /*ignore_comments=*/true);
}

void changeStrings(Json& json, std::string (*change)(std::string_view)) {
    if (json.is_string()) json = change(json.get_ref<const std::string&>());
    if (!json.is_structured()) return;
    for (Json& child : json) changeStrings(child, change);
}

}  // namespace

Json readJsonFile(const std::string& path, const std::vector<std::string>& skipped) {
    return parseJson(readPlainText(path, skipped.empty() ? largestText : 16 * largestText), path, skipped);
}

Json parseJson(const std::string& text, const std::string& path, const std::vector<std::string>& skipped) {
    Json json;
    try {
        requireShallowJson(text, path);
        json = Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    } catch (const Json::exception& error) {
        const std::string message = error.what();
        throw FileError(path, "this is not valid JSON:  " + message.substr(message.find("] ") + 2, 200));
    }
    if (json.is_object()) {
        for (const std::string& key : skipped) json.erase(key);
    }
    changeStrings(json, restoreRawBytes);
    return json;
}

void writeJsonFile(const std::string& path, const Json& json, const std::vector<std::string>& inputs) {
    OutputFile file(path, inputs);
    file.write(storedJsonText(json) + '\n');
    file.commit();
}

std::string jsonText(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::string storedJsonText(Json json, int indent) {
    changeStrings(json, escapeRawBytes);
    return jsonText(json, indent);
}

Json jsonOf(const std::vector<Fact>& facts) {
    Json json = Json::object();
    for (const Fact& fact : facts) json[fact.label] = fact.text;
    return json;
}

bool JsonEntry::has(const std::string& key) const {
    return json_.is_object() && json_.contains(key) && !json_[key].is_null();
}
bool JsonEntry::isList() const { return json_.is_array(); }
void JsonEntry::fail(const std::string& cause) const { throw FileError(path_, place_ + ' ' + cause); }

JsonEntry JsonEntry::operator[](const std::string& key) const {
    const std::string place = place_.empty() ? key : place_ + '.' + key;
    if (!has(key)) throw FileError(path_, place + " is missing");
    return {json_[key], place, path_};
}

std::vector<std::string> JsonEntry::keys() const {
    if (!json_.is_object()) fail("must be an object");
    std::vector<std::string> names;
    for (const auto& item : json_.items()) names.push_back(item.key());
    return names;
}

std::vector<JsonEntry> JsonEntry::items() const {
    if (!isList()) fail("must be a list");
    std::vector<JsonEntry> entries;
    for (const Json& item : json_) entries.emplace_back(item, fmt::format("{}[{}]", place_, entries.size()), path_);
    return entries;
}

std::vector<JsonEntry> JsonEntry::list() const {
    if (!isList() || json_.empty() || json_.size() > mostEntries) fail("must be a list of 1 to 1,000 entries");
    return items();
}

std::string JsonEntry::text() const {
    if (!json_.is_string()) fail("must be text");
    return json_.get<std::string>();
}

double JsonEntry::number() const {
    if (!json_.is_number()) fail("must be a number");
    return json_.get<double>();
}

double JsonEntry::positive() const {
    if (!(number() > 0)) fail("must be above zero");
    return number();
}

int JsonEntry::count() const {
    if (number() < 0 || number() > longestSide || number() != std::floor(number()))
        fail("must be a whole number from 0 to " + countText(longestSide));
    return static_cast<int>(number());
}

void requireVersion(const JsonEntry& root, int newest) {
    const int version = root["version"].count();
    if (version < 1 || version > newest)
        root["version"].fail(
            fmt::format("is {}, and this release of Burstlens reads up to version {}", version, newest));
}

}  // namespace burstlens::io
