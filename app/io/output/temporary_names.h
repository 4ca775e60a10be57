#pragma once

#include <string>

namespace burstlens::io {

/// A new, hidden name for an unfinished file, which a lock marks as in use for as long as this object lives.
/// Taking a name also clears the unfinished files that killed processes left in its folder.
class TemporaryName {
public:
    /// Chooses a name in the folder of `destination`. The caller creates the file.
    explicit TemporaryName(const std::string& destination);
    TemporaryName(const TemporaryName&) = delete;
    TemporaryName& operator=(const TemporaryName&) = delete;
    /// Removes the file if it is still there, and what GDAL or SQLite kept beside it.
    ~TemporaryName();

    const std::string& path() const { return path_; }

private:
    std::string path_;
    std::string lockPath_;
    int lockDescriptor_ = -1;
};

}  // namespace burstlens::io
