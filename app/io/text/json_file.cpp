#include "app/io/text/json_file.h"

#include <nlohmann/json.hpp>

#include "app/engine/file_error.h"
#include "app/engine/raw_bytes.h"
#include "app/io/dataset.h"
#include "app/io/files/byte_source.h"
#include "app/io/output/output_file.h"

namespace burstlens {
namespace {

constexpr int deepestJson = 64;
constexpr std::size_t mostEntries = 1000;

/// Builds the document without the skipped keys, and within the limit on nesting. The library's own filter takes
/// quadratic time on a long list of objects.
class Builder : public nlohmann::json_sax<Json> {
public:
    Builder(Json& root, const std::string& path, const std::vector<std::string>& skipped)
        : root_(root), path_(path), skipped_(skipped) {}

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t&) override { return add(value); }
    bool string(string_t& value) override { return add(restoreRawBytes(value)); }
    bool binary(binary_t&) override { return false; }
    bool start_object(std::size_t) override { return open(Json::object()); }
    bool start_array(std::size_t) override { return open(Json::array()); }
    bool end_object() override { return end_array(); }
    bool end_array() override {
        open_.pop_back();
        return true;
    }
    bool key(string_t& name) override {
        key_ = name;
        if (open_.size() == 1) skipping_ = std::count(skipped_.begin(), skipped_.end(), name) > 0;
        return true;
    }
    bool parse_error(std::size_t, const std::string&, const Json::exception& error) override {
        const std::string message = error.what();
        throw FileError(path_, "this is not valid JSON:  " + message.substr(message.find("] ") + 2, 200));
    }

private:
    Json* place() {
        if (skipping_) return nullptr;
        return open_.empty()              ? &root_
               : open_.back()->is_array() ? &open_.back()->emplace_back()
                                          : &(*open_.back())[key_];
    }
    bool add(Json value) {
        if (Json* slot = place()) *slot = std::move(value);
        return true;
    }
    bool open(Json container) {
        if (open_.size() >= deepestJson) throw FileError(path_, "the JSON is nested deeper than the limit of 64");
        if (Json* slot = open_.emplace_back(place())) *slot = std::move(container);
        return true;
    }

    Json& root_;
    const std::string& path_;
    const std::vector<std::string>& skipped_;
    std::vector<Json*> open_;
    std::string key_;
    bool skipping_ = false;
};

void escapeTexts(Json& json) {
    if (json.is_string()) json = escapeRawBytes(json.get<std::string>());
    if (!json.is_structured()) return;
    for (Json& child : json) escapeTexts(child);
}

}  // namespace

Json readJsonFile(const std::string& path, const std::vector<std::string>& skipped) {
    return parseJson(readPlainText(path, skipped.empty() ? largestText : 16 * largestText), path, skipped);
}

Json parseJson(const std::string& text, const std::string& path, const std::vector<std::string>& skipped) {
    Json json;
    Builder builder(json, path, skipped);
    Json::sax_parse(text, &builder, Json::input_format_t::json, true, true);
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
    escapeTexts(json);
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
    for (const Json& item : json_)
        entries.emplace_back(item, place_ + '[' + std::to_string(entries.size()) + ']', path_);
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
        root["version"].fail("is " + std::to_string(version) + ", and this release of Burstlens reads up to version " +
                             std::to_string(newest));
}

}  // namespace burstlens
