#pragma once

#include <string>

#include "gpu/runtime/errors.h"

namespace burstlens {

/// A file that cannot be read or written. The message names the file and the cause.
class FileError : public Error {
public:
    FileError(const std::string& path, const std::string& cause)
        : Error(path + ": " + cause), path_(path), cause_(cause) {}

    const std::string& path() const { return path_; }
    const std::string& cause() const { return cause_; }

private:
    std::string path_;
    std::string cause_;
};

}  // namespace burstlens
