#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace burstlens::io {

/// What a file was when it was opened, so that pixels from before and after a change are never mixed.
class FileStamp {
public:
    explicit FileStamp(std::string path) : path_(std::move(path)), state_(now()) {}

    /// For after a read. Throws FileError if the file has been written to, replaced or removed.
    void check() const;
    /// Names the file in this state, for cache keys.
    std::string key() const;

private:
    /// The size, the seconds and nanoseconds of the last change, and the inode.
    using State = std::array<std::int64_t, 4>;
    State now() const;

    std::string path_;
    State state_;
};

}  // namespace burstlens::io
