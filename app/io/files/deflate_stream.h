#pragma once

#include <optional>
#include <vector>

#include "app/io/files/byte_source.h"
#include "gpu/runtime/buffer.h"

struct inflate_state;

namespace burstlens::io {

/// A member of a zip archive, as its directory describes it.
struct ZipMember {
    std::string name;
    std::int64_t offset = 0;  ///< Of its data in the archive.
    std::int64_t storedBytes = 0;
    std::int64_t bytes = 0;
    std::uint32_t checksum = 0;
};

/// All that a decoder needs to start in the middle of a deflate stream. Equal points give equal bytes.
struct SeekPoint {
    static constexpr std::int64_t windowBytes = 32 << 10;

    std::int64_t bit = 0;           ///< Where a block starts, counted from the stream's first bit.
    std::vector<std::byte> window;  ///< The last bytes that were inflated, which later matches copy from.
    /// The decoder's own state, in the rare case that a block is too long to wait for its end.
    std::shared_ptr<const inflate_state> withinBlock;

    bool operator==(const SeekPoint&) const = default;
};

using SeekPointPtr = std::shared_ptr<const SeekPoint>;

/// The bytes from one seek point to the next.
struct DeflateSpan {
    static constexpr std::int64_t mostBytes = 16 << 20;

    SeekPointPtr start;
    SeekPointPtr end;  ///< Null at the end of the stream.
    std::int64_t bytes = 0;
    std::uint32_t checksum = 0;
};

/// Decodes parts of a deflated member, on any number of threads at once.
///
/// The stream is cut into sections of equal compressed length, and a decoder can start in each at a guessed seek point.
/// Its first bytes are wrong, because matches copy from a window that it does not know. In noisy data such as radar
/// samples, those bytes die out within about a megabyte. Spans end at the same blocks wherever a decoder started, so a
/// guess is proved right as soon as one of its seek points equals a true one.
class DeflateStream {
public:
    static constexpr std::int64_t sectionBytes = 16 << 20;

    DeflateStream(ByteSourcePtr archive, ZipMember member) : archive_(std::move(archive)), member_(std::move(member)) {}

    const ByteSource& archive() const { return *archive_; }
    const ZipMember& member() const { return member_; }

    /// Inflates a few megabytes into a new `data`. Returns nothing if the bits are not valid deflate.
    std::optional<DeflateSpan> inflateFrom(const SeekPointPtr& start, Buffer& data) const;
    /// Inflates a known span into a new `data`. Returns false if the bytes do not have the span's checksum.
    bool inflateAgain(const DeflateSpan& span, Buffer& data) const;
    /// The first place in a section that looks like the start of a block, with a window of zeros. Null if none is near.
    SeekPointPtr guessStart(std::int64_t section) const;

private:
    ByteSourcePtr archive_;
    ZipMember member_;
};

}  // namespace burstlens::io
