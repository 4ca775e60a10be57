#include "app/io/text/xml.h"

#include <fmt/format.h>

#include "app/engine/file_error.h"
#include "app/engine/text.h"

namespace burstlens::io {

XmlFile::XmlFile(const std::string& text, std::string name) : name_(std::move(name)) {
    const pugi::xml_parse_result result = document_.load_buffer(text.data(), text.size());
    if (!result) {
        // The parser meets a cut only at the end, where no further tag closes.
        const bool isCut = text.find('<') != std::string::npos &&
                           text.find('>', static_cast<std::size_t>(result.offset) + 1) == std::string::npos &&
                           !trimmed(text).ends_with(std::string("</") + document_.document_element().name() + '>');
        throw FileError(
            name_, fmt::format("{}{} at byte {}: {}", std::string("the XML is "), isCut ? "truncated" : "malformed",
                               countText(result.offset), lowerCase(result.description())));
    }
}

void XmlNode::fail(const std::string& cause) const { throw FileError(*file_, cause); }

void XmlNode::failValue(const char* path, const char* wanted) const {
    fail(child(path).node_.path() + " is \"" + text(path).substr(0, 40) + "\", and must be " + wanted);
}

XmlNode XmlNode::child(const char* path) const {
    const pugi::xml_node found = node_.first_element_by_path(path);
    if (!found) fail(node_.path() + '/' + path + " is missing");
    return {found, *file_};
}

std::vector<XmlNode> XmlNode::children(const char* path, const char* name) const {
    std::vector<XmlNode> found;
    for (const pugi::xml_node node : node_.first_element_by_path(path).children(name)) found.emplace_back(node, *file_);
    return found;
}

std::vector<XmlNode> XmlNode::descendants(std::string_view name) const {
    std::vector<XmlNode> found;
    node_.find_node([&](pugi::xml_node node) {
        const std::string_view whole = node.name();
        if (whole.substr(whole.find(':') + 1) == name) found.emplace_back(node, *file_);
        return false;
    });
    return found;
}

std::string XmlNode::text(const char* path) const { return std::string(trimmed(child(path).node_.child_value())); }

std::string XmlNode::textOr(const char* path, const std::string& otherwise) const {
    const std::string_view value = trimmed(node_.first_element_by_path(path).child_value());
    return value.empty() ? otherwise : std::string(value);
}

double XmlNode::number(const char* path) const {
    const auto value = parseNumber(text(path));
    if (!value) failValue(path, "a number");
    return *value;
}

double XmlNode::positive(const char* path) const {
    const double value = number(path);
    if (value <= 0) failValue(path, "above zero");
    return value;
}

int XmlNode::integer(const char* path) const {
    const auto value = parseInteger(text(path));
    if (!value) failValue(path, "a whole number");
    return *value;
}

std::vector<double> XmlNode::numbers(const char* path) const {
    std::vector<double> values;
    for (const std::string_view word : splitWords(child(path).node_.child_value())) {
        const auto value = parseNumber(word);
        if (!value) failValue(path, "a list of numbers");
        values.push_back(*value);
    }
    return values;
}

Instant XmlNode::instant(const char* path) const {
    const auto value = parseInstant(text(path));
    if (!value) failValue(path, "a time such as 2023-09-04T06:37:31.072288");
    return *value;
}

}  // namespace burstlens::io
