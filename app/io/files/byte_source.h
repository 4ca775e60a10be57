#pragma once

#include <memory>
#include <span>
#include <string>

#include "gpu/runtime/cancel.h"

namespace burstlens::io {

/// The bytes of a file or of an archive's member, in any order and from any thread.
class ByteSource {
public:
    ByteSource(std::string name, std::int64_t size) : name_(std::move(name)), size_(size) {}
    ByteSource(const ByteSource&) = delete;
    ByteSource& operator=(const ByteSource&) = delete;
    virtual ~ByteSource() = default;

    /// For messages.
    const std::string& name() const { return name_; }
    std::int64_t size() const { return size_; }

    /// Names the content, for cache keys. It is the same at each opening, until the file changes.
    virtual std::string key() const = 0;
    /// Fills `out` or throws FileError.
    virtual void read(std::int64_t offset, std::span<std::byte> out, const CancelToken& cancel) const = 0;
    /// Announces reads that will come, so that a compressed source can start on them.
    virtual void expect(std::int64_t /*offset*/, std::int64_t /*count*/) const {}
    /// False while reaching a byte means decoding all that comes before it.
    virtual bool seeksCheaply() const { return true; }

private:
    std::string name_;
    std::int64_t size_;
};

using ByteSourcePtr = std::shared_ptr<const ByteSource>;

ByteSourcePtr openBytes(const std::string& path);

inline constexpr std::int64_t largestText = 256 << 20;

/// At most `count` bytes.
std::string readStart(const ByteSource& bytes, std::int64_t count);
/// All of a text file. Throws FileError if it is larger than any real one of its kind.
std::string readText(const ByteSource& bytes);
/// Reads a text file as UTF-8 without a byte-order mark. UTF-16 and UTF-32 need their mark. Throws FileError, also for
/// an empty file.
std::string readPlainText(const std::string& path, std::int64_t limit);

}  // namespace burstlens::io
