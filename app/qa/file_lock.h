#pragma once

#include <string>

namespace burstlens::qa {

/// Keeps other threads and processes waiting for the same lock file while it lives. The system frees it if the process
/// dies. On a file system without locks, nobody waits.
class FileLock {
public:
    /// Makes the file if it is missing. Throws FileError.
    explicit FileLock(const std::string& path);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

private:
    int descriptor_;
};

}  // namespace burstlens::qa
