#pragma once

#include <pugixml.hpp>
#include <vector>

#include "app/geometry/instant.h"
#include "app/io/files/byte_source.h"

namespace burstlens::io {

/// An element that knows its file. Paths are relative, with slashes. What is missing or malformed throws a
/// FileError that names the element.
class XmlNode {
public:
    XmlNode(pugi::xml_node node, const std::string& file) : node_(node), file_(&file) {}

    pugi::xml_node raw() const { return node_; }
    const std::string& file() const { return *file_; }
    bool has(const char* path) const { return !textOr(path, {}).empty(); }
    XmlNode child(const char* path) const;
    /// The elements called `name` under `path`. None if that is missing.
    std::vector<XmlNode> children(const char* path, const char* name) const;
    /// Descendants of this name, in any namespace.
    std::vector<XmlNode> descendants(std::string_view name) const;

    std::string text(const char* path) const;
    std::string textOr(const char* path, const std::string& otherwise) const;
    double number(const char* path) const;
    double positive(const char* path) const;
    int integer(const char* path) const;
    std::vector<double> numbers(const char* path) const;
    Instant instant(const char* path) const;

    [[noreturn]] void fail(const std::string& cause) const;

private:
    [[noreturn]] void failValue(const char* path, const char* wanted) const;

    pugi::xml_node node_;
    const std::string* file_;
};

/// Its nodes last as long as it does.
class XmlFile {
public:
    explicit XmlFile(const ByteSource& bytes) : XmlFile(readText(bytes), bytes.name()) {}
    XmlFile(const std::string& text, std::string name);

    XmlNode root() const { return {document_.document_element(), name_}; }

private:
    std::string name_;
    pugi::xml_document document_;
};

}  // namespace burstlens::io
