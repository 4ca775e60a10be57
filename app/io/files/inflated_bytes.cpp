#include "app/io/files/inflated_bytes.h"

#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <vector>

#include "app/engine/file_error.h"
#include "app/engine/key.h"

namespace burstlens::io {
namespace {

/// A seek point takes 87 KB, and saves at most this much inflating: about 10 ms.
constexpr std::int64_t seekPointStep = 4 << 20;
constexpr std::int64_t bufferBytes = 256 << 10;
/// A read that ends this near the end goes on to it, to verify the checksum. ESD's last overlap lies further away.
constexpr std::int64_t verifyWithin = 16 << 20;

/// All that is needed to go on inflating. ISA-L's state holds its own history, and can be copied.
struct SeekPoint {
    inflate_state state;
    std::int64_t consumed = 0;
    std::int64_t produced = 0;
};

struct Cursor {
    SeekPoint at;
    std::vector<std::byte> input = std::vector<std::byte>(bufferBytes);
    std::vector<std::byte> skipped = std::vector<std::byte>(bufferBytes);
};

class InflatedBytes : public ByteSource {
public:
    InflatedBytes(ByteSourcePtr archive, ZipMember member, const std::string& shownAs)
        : ByteSource(shownAs, member.bytes), archive_(std::move(archive)), member_(std::move(member)) {
        auto start = std::make_unique<SeekPoint>();
        isal_inflate_init(&start->state);
        start->state.crc_flag = ISAL_GZIP_NO_HDR;
        points_.push_back(std::move(start));
    }

    std::string key() const override { return makeKey("deflated member", archive_, member_.offset, size()); }

    void read(std::int64_t offset, std::span<std::byte> out, const CancelToken& cancel) const override {
        if (damaged_) throwDamaged();
        if (offset < 0 || offset + std::ssize(out) > size())
            throw FileError(name(), "the file is shorter than its header says");
        std::unique_ptr<Cursor> cursor = cursorBefore(offset);
        skipTo(*cursor, offset, cancel);
        inflate(*cursor, out);
        if (!complete_ && size() - cursor->at.produced < verifyWithin) {
            const auto scout = std::make_unique<Cursor>();
            scout->at = withoutInput(cursor->at);
            skipTo(*scout, size(), cancel);
            if (scout->at.state.crc != member_.checksum) throwDamaged();
            complete_ = true;
        }
        const std::scoped_lock lock(mutex_);
        idle_.push_back(std::move(cursor));
    }

    bool seeksCheaply() const override { return complete_; }

private:
    [[noreturn]] void throwDamaged() const {
        damaged_ = true;
        throw FileError(name(),
                        "the zip is damaged here: the data does not inflate to its checksum. Download it again");
    }

    static SeekPoint withoutInput(SeekPoint point) {
        point.consumed -= point.state.avail_in;
        point.state.avail_in = 0;
        return point;
    }

    /// The idle cursor or the seek point that is nearest before the offset.
    std::unique_ptr<Cursor> cursorBefore(std::int64_t offset) const {
        const std::scoped_lock lock(mutex_);
        const SeekPoint& point = *points_[std::min<std::size_t>(offset / seekPointStep, points_.size() - 1)];
        const auto lead = [&](const auto& cursor) { return cursor->at.produced <= offset ? cursor->at.produced : -1; };
        const auto best = std::max_element(idle_.begin(), idle_.end(),
                                           [&](const auto& a, const auto& b) { return lead(a) < lead(b); });
        if (best == idle_.end()) {
            auto fresh = std::make_unique<Cursor>();
            fresh->at = point;
            return fresh;
        }
        const bool onTheWay = lead(*best) >= point.produced;
        std::unique_ptr<Cursor> cursor = std::move(*best);
        idle_.erase(best);
        if (!onTheWay) cursor->at = point;
        return cursor;
    }

    void skipTo(Cursor& cursor, std::int64_t offset, const CancelToken& cancel) const {
        while (cursor.at.produced < offset) {
            cancel.throwIfCancelled();
            inflate(cursor, std::span(cursor.skipped).first(std::min(bufferBytes, offset - cursor.at.produced)));
        }
    }

    void inflate(Cursor& cursor, std::span<std::byte> out) const {
        SeekPoint& at = cursor.at;
        inflate_state& state = at.state;
        while (!out.empty()) {
            if (state.avail_in == 0) {
                const std::int64_t count = std::min(bufferBytes, member_.storedBytes - at.consumed);
                archive_->read(member_.offset + at.consumed, std::span(cursor.input).first(count), {});
                state.next_in = reinterpret_cast<std::uint8_t*>(cursor.input.data());
                state.avail_in = static_cast<std::uint32_t>(count);
                at.consumed += count;
            }
            const std::int64_t wanted = std::min(std::ssize(out), seekPointStep - at.produced % seekPointStep);
            const std::uint32_t offered = state.avail_in;
            state.next_out = reinterpret_cast<std::uint8_t*>(out.data());
            state.avail_out = static_cast<std::uint32_t>(wanted);
            const int status = isal_inflate(&state);
            const std::int64_t made = wanted - state.avail_out;
            if (status < 0 || (made == 0 && state.avail_in == offered)) throwDamaged();
            out = out.subspan(made);
            at.produced += made;
            if (made > 0 && at.produced % seekPointStep == 0) remember(at);
        }
    }

    void remember(const SeekPoint& at) const {
        const std::scoped_lock lock(mutex_);
        if (at.produced / seekPointStep == std::ssize(points_))
            points_.push_back(std::make_unique<SeekPoint>(withoutInput(at)));
    }

    ByteSourcePtr archive_;
    ZipMember member_;
    mutable std::mutex mutex_;
    mutable std::vector<std::unique_ptr<SeekPoint>> points_;
    mutable std::vector<std::unique_ptr<Cursor>> idle_;
    mutable std::atomic<bool> complete_ = false;
    mutable std::atomic<bool> damaged_ = false;
};

}  // namespace

ByteSourcePtr inflatedBytes(const ByteSourcePtr& archive, const ZipMember& member, const std::string& shownAs) {
    return std::make_shared<InflatedBytes>(archive, member, shownAs);
}

}  // namespace burstlens::io
