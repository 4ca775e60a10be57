#include "app/io/files/deflate_stream.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "gpu/runtime/errors.h"

namespace burstlens::io {
namespace {

constexpr std::int64_t feedBytes = 128 << 10;
/// A span looks for its end when its buffer has this little room left, which holds an ordinary block.
constexpr std::int64_t usualSpanBytes = 4 << 20;
constexpr std::int64_t lastBlockRoom = 512 << 10;

/// ISA-L's decoder, fed from the archive.
class SpanDecoder {
public:
    SpanDecoder(const DeflateStream& stream, const SeekPoint& start) : stream_(stream), fed_(start.bit / 8) {
        if (start.withinBlock) {
            *state_ = *start.withinBlock;
            return;
        }
        isal_inflate_init(state_.get());
        std::vector window = start.window;
        if (!window.empty())
            isal_inflate_set_dict(state_.get(), reinterpret_cast<std::uint8_t*>(window.data()), window.size());
        if (const int usedBits = static_cast<int>(start.bit % 8); usedBits > 0) {
            feed();
            state_->read_in = *state_->next_in++ >> usedBits;
            state_->read_in_length = 8 - usedBits;
            --state_->avail_in;
        }
    }

    /// Inflates one feed of input, or as much of it as fits. Returns false on invalid or missing input.
    bool step(std::byte* data, std::int64_t capacity) {
        if (state_->avail_in == 0) feed();
        const std::uint32_t offered = state_->avail_in;
        auto* out = reinterpret_cast<std::uint8_t*>(data + produced_);
        state_->next_out = out;
        state_->avail_out = static_cast<std::uint32_t>(std::min(capacity - produced_, lastBlockRoom / 2));
        if (isal_inflate(state_.get()) < 0) return false;
        const std::int64_t made = state_->next_out - out;
        checksum_ = crc32_gzip_refl(checksum_, out, made);
        produced_ += made;
        return made > 0 || state_->avail_in < offered || hasStopped();
    }

    /// ISA-L stops only after the stream's last block, so the present block is marked as that one.
    void stopAfterBlock() {
        const bool isInBlock = state_->block_state == ISAL_BLOCK_CODED || state_->block_state == ISAL_BLOCK_TYPE0;
        if (!isInBlock || state_->bfinal != 0) return;
        state_->bfinal = 1;
        stopsEarly_ = true;
    }

    bool hasStopped() const { return state_->block_state == ISAL_BLOCK_FINISH; }
    bool hasEndedStream() const { return hasStopped() && !stopsEarly_; }
    std::int64_t consumed() const { return fed_ - state_->avail_in; }
    std::int64_t produced() const { return produced_; }
    std::uint32_t checksum() const { return checksum_; }

    /// The decoder's place, without the window.
    SeekPoint place() const {
        const bool blockHasEnded = stopsEarly_ && (hasStopped() || state_->block_state == ISAL_BLOCK_INPUT_DONE);
        if (blockHasEnded && hasStopped()) return {.bit = 8 * consumed() - state_->read_in_length};
        auto copy = std::make_shared<inflate_state>(*state_);
        copy->avail_in = 0;
        if (stopsEarly_) copy->bfinal = 0;
        if (blockHasEnded) copy->block_state = ISAL_BLOCK_NEW_HDR;
        return {.bit = 8 * consumed(), .withinBlock = copy};
    }

private:
    /// Feeds end at multiples of `feedBytes`, so that all decoders of a stream pause at the same places.
    void feed() {
        const ZipMember& member = stream_.member();
        const std::int64_t count = std::min(feedBytes - fed_ % feedBytes, member.storedBytes - fed_);
        stream_.archive().read(member.offset + fed_, std::as_writable_bytes(std::span(input_).first(count)), {});
        state_->next_in = input_.data();
        state_->avail_in = static_cast<std::uint32_t>(count);
        fed_ += count;
    }

    const DeflateStream& stream_;
    std::unique_ptr<inflate_state> state_ = std::make_unique<inflate_state>();
    std::vector<std::uint8_t> input_ = std::vector<std::uint8_t>(feedBytes);
    std::int64_t fed_;
    std::int64_t produced_ = 0;
    std::uint32_t checksum_ = 0;
    bool stopsEarly_ = false;
};

/// The compressed byte after which a span looks for its end. A section's first spans are short, since they have to be
/// inflated twice: once as a guess, and once from the true seek point.
std::int64_t spanLimitAfter(std::int64_t byte) {
    constexpr std::uint64_t shortest = 512 << 10;
    const std::int64_t sectionStart = byte / DeflateStream::sectionBytes * DeflateStream::sectionBytes;
    const auto within = static_cast<std::uint64_t>(byte - sectionStart);
    return sectionStart + static_cast<std::int64_t>(std::max(shortest, std::bit_ceil(within + 1)));
}

std::vector<std::byte> windowAfter(std::vector<std::byte> window, std::span<const std::byte> inflated) {
    const auto tail = inflated.last(std::min<std::size_t>(inflated.size(), SeekPoint::windowBytes));
    const std::int64_t excess = std::ssize(window) + std::ssize(tail) - SeekPoint::windowBytes;
    window.erase(window.begin(), window.begin() + std::max<std::int64_t>(excess, 0));
    window.insert(window.end(), tail.begin(), tail.end());
    return window;
}

/// At least 57 bits from `bit` on, the first one lowest.
std::uint64_t bitsAt(const std::uint8_t* bytes, std::int64_t bit) {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t word = 0;
    std::memcpy(&word, bytes + bit / 8, sizeof(word));
    return word >> (bit % 8);
}

/// A quick test that few random bits pass (RFC 1951, section 3.2.7): the block has its own Huffman codes, is not the
/// last, and the code for its code lengths is complete.
bool resemblesBlockHeader(const std::uint8_t* bytes, std::int64_t bit) {
    const std::uint64_t header = bitsAt(bytes, bit);
    if ((header & 7) != 4 || (header >> 3 & 31) > 29 || (header >> 8 & 31) > 29) return false;
    constexpr std::array<int, 8> shareOfLength{0, 64, 32, 16, 8, 4, 2, 1};
    std::uint64_t lengths = bitsAt(bytes, bit + 17);
    int shares = 0;
    for (std::uint64_t count = (header >> 13 & 15) + 4; count > 0; --count, lengths >>= 3)
        shares += shareOfLength[lengths & 7];
    return shares == 128;
}

/// Asks zlib, which is stricter than ISA-L about incomplete codes and can stop after a header.
bool isValidBlockHeader(std::span<std::uint8_t> bytes, std::int64_t bit) {
    constexpr int rawStream = -15;
    constexpr int stoppedAfterHeader = 256;
    z_stream stream{};
    if (inflateInit2(&stream, rawStream) != Z_OK) throw OutOfMemory("out of memory");
    const int usedBits = static_cast<int>(bit % 8);
    inflatePrime(&stream, 8 - usedBits, bytes[bit / 8] >> usedBits);
    std::uint8_t unused = 0;
    stream.next_in = &bytes[bit / 8 + 1];
    stream.avail_in = static_cast<uInt>(std::ssize(bytes) - bit / 8 - 1);
    stream.next_out = &unused;
    const bool isValid = inflate(&stream, Z_TREES) == Z_OK && (stream.data_type & stoppedAfterHeader) != 0;
    inflateEnd(&stream);
    return isValid;
}

}  // namespace

std::optional<DeflateSpan> DeflateStream::inflateFrom(const SeekPointPtr& start, Buffer& data) const {
    const std::int64_t limit = spanLimitAfter(start->bit / 8);
    SpanDecoder decoder(*this, *start);
    data = Buffer::onHost(std::min(usualSpanBytes, member_.bytes + 1));
    while (!decoder.hasStopped() && decoder.produced() < DeflateSpan::mostBytes) {
        if (decoder.produced() == data.bytes()) {
            const Buffer larger = Buffer::onHost(std::min(2 * data.bytes(), DeflateSpan::mostBytes));
            std::memcpy(larger.data(), data.data(), data.bytes());
            data = larger;
        }
        if (!decoder.step(data.data(), data.bytes())) return std::nullopt;
        if (decoder.consumed() >= limit || decoder.produced() >= usualSpanBytes - lastBlockRoom)
            decoder.stopAfterBlock();
    }
    DeflateSpan span{.start = start, .bytes = decoder.produced(), .checksum = decoder.checksum()};
    if (decoder.hasEndedStream()) return span;
    SeekPoint end = decoder.place();
    end.window = windowAfter(start->window, {data.data(), static_cast<std::size_t>(span.bytes)});
    span.end = std::make_shared<const SeekPoint>(std::move(end));
    return span;
}

bool DeflateStream::inflateAgain(const DeflateSpan& span, Buffer& data) const {
    SpanDecoder decoder(*this, *span.start);
    data = Buffer::onHost(span.bytes);
    while (decoder.produced() < span.bytes) {
        if (decoder.hasStopped() || !decoder.step(data.data(), span.bytes)) return false;
    }
    return decoder.checksum() == span.checksum;
}

SeekPointPtr DeflateStream::guessStart(std::int64_t section) const {
    constexpr std::int64_t searchedBytes = 1 << 20;
    constexpr std::int64_t longestHeader = 512;
    std::vector<std::uint8_t> bytes(feedBytes + longestHeader);
    const std::int64_t first = section * sectionBytes;
    const std::int64_t end = std::min(first + searchedBytes, member_.storedBytes - std::ssize(bytes));
    for (std::int64_t at = first; at < end; at += feedBytes) {
        archive_->read(member_.offset + at, std::as_writable_bytes(std::span(bytes)), {});
        for (std::int64_t bit = 0; bit < 8 * feedBytes; ++bit) {
            if (resemblesBlockHeader(bytes.data(), bit) && isValidBlockHeader(bytes, bit))
                return std::make_shared<const SeekPoint>(
                    SeekPoint{.bit = 8 * at + bit, .window = std::vector<std::byte>(SeekPoint::windowBytes)});
        }
    }
    return nullptr;
}

}  // namespace burstlens::io
