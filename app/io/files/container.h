#pragma once

#include <vector>

#include "app/io/files/byte_source.h"

namespace burstlens::io {

/// The files in a folder or a zip, which is never unpacked. Names are relative, with slashes.
class Container {
public:
    Container() = default;
    Container(const Container&) = delete;
    Container& operator=(const Container&) = delete;
    virtual ~Container() = default;

    /// Sorted. Of a folder, only those at most one level down.
    virtual std::vector<std::string> names() const = 0;
    virtual ByteSourcePtr open(const std::string& name) const = 0;
    virtual std::string gdalName(const std::string& name) const = 0;
    /// The files on disk that hold the content.
    virtual std::vector<std::string> files() const = 0;
};

/// Throws FileError, also for a zip that is cut short.
std::shared_ptr<const Container> openContainer(const std::string& path);
/// One file alone, whose name in it is the last part of its path.
std::shared_ptr<const Container> containerOfFile(const std::string& path);

}  // namespace burstlens::io
