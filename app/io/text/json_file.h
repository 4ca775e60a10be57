#pragma once

#include <nlohmann/json_fwd.hpp>

#include "app/engine/text.h"

namespace burstlens::io {

using Json = nlohmann::ordered_json;

/// Reads a JSON file without the top-level keys in `skipped`, for whose sake it may be larger. Throws FileError.
Json readJsonFile(const std::string& path, const std::vector<std::string>& skipped = {});

/// The same for a text that has been read.
Json parseJson(const std::string& text, const std::string& path, const std::vector<std::string>& skipped = {});

/// Whole or not at all, and never over one of `inputs`.
void writeJsonFile(const std::string& path, const Json& json, const std::vector<std::string>& inputs = {});

/// Bytes that are not UTF-8, as a file's name may have, become U+FFFD. An indent of −1 gives one line.
std::string jsonText(const Json& json, int indent = 2);
/// Escapes the bytes that are not UTF-8, so that `parseJson` gives them back. `writeJsonFile` writes this text.
std::string storedJsonText(Json json, int indent = 2);
Json jsonOf(const std::vector<Fact>& facts);

/// A value of a JSON file, which knows its place there for messages. Each accessor throws FileError.
class JsonEntry {
public:
    JsonEntry(const Json& json, std::string place, const std::string& path)
        : json_(json), place_(std::move(place)), path_(path) {}

    const Json& json() const { return json_; }
    bool has(const std::string& key) const;
    bool isList() const;
    [[noreturn]] void fail(const std::string& cause) const;

    JsonEntry operator[](const std::string& key) const;
    std::vector<std::string> keys() const;
    /// The keys of an object under this one. None if it is left out.
    std::vector<std::string> keysUnder(const std::string& key) const {
        return has(key) ? (*this)[key].keys() : std::vector<std::string>();
    }
    std::vector<JsonEntry> items() const;
    /// Of 1 to 1,000 entries.
    std::vector<JsonEntry> list() const;
    std::string text() const;
    double number() const;
    double positive() const;
    /// A whole number from 0 to the longest side of a raster.
    int count() const;

private:
    const Json& json_;
    std::string place_;
    const std::string& path_;
};

/// Throws unless the entry's `version` is from 1 to `newest`.
void requireVersion(const JsonEntry& root, int newest);

}  // namespace burstlens::io
