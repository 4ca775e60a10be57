#include "app/io/files/inflated_bytes.h"

#include <algorithm>
#include <condition_variable>
#include <cstring>
#include <future>
#include <list>
#include <mutex>

#include "app/engine/file_error.h"
#include "app/engine/key.h"
#include "app/io/files/inflating_cores.h"
#include "app/io/files/kept_spans.h"
#include "app/io/files/seek_index.h"
#include "app/io/files/span_chain.h"
#include "gpu/runtime/system.h"

namespace burstlens::io {
namespace {

/// A frame's two dates have six members, which share the allowance for what they inflate ahead of their readers.
constexpr int membersAtOnce = 6;
/// A helper's section has to stay in memory until the spans before it are there.
constexpr std::int64_t allowancePerHelper = 128 << 20;

/// One step of inflating. It counts as under way for as long as a pointer to it lives.
struct InflateJob {
    SeekPointPtr start;  ///< Null to guess one in `section`.
    std::int64_t section = 0;
    std::optional<SpanChain::Link> known;  ///< Set if the span is in the chain already.
};

using InflateJobPtr = std::shared_ptr<const InflateJob>;

/// Inflates what its readers wait for on their own threads, and what they will need next on helper threads.
class Inflater {
public:
    Inflater(DeflateStream stream, std::string shownAs)
        : stream_(std::move(stream)), shownAs_(std::move(shownAs)), chain_(loadSeekIndex(stream_.member())) {}
    Inflater(const Inflater&) = delete;
    Inflater& operator=(const Inflater&) = delete;

    ~Inflater() {
        Lock lock(mutex_);
        helpersMayWork_ = false;
        changed_.wait(lock, [this] { return runningHelpers_ == 0; });
        dropInflated(this);
    }

    void read(std::int64_t offset, std::span<std::byte> out, const CancelToken& cancel) {
        constexpr std::int64_t alwaysVerified = 16 << 20;
        stream_.archive().read(0, {}, cancel);  // It throws if the zip has changed, also where the bytes are in memory.
        Lock lock(mutex_);
        const std::int64_t end = offset + std::ssize(out);
        const bool verifies = size() - end < std::max(alwaysVerified, size() / 8);
        demanded_ = std::max(demanded_, verifies ? size() : end);
        position_ = offset;
        bytesRead_ += std::ssize(out);
        startHelpers();
        while (offset < end) {
            const std::shared_ptr<const Buffer> data = spanAt(offset, lock, cancel);
            const SpanChain::Link& link = chain_.from(offset).front();
            const std::int64_t skipped = offset - link.offset;
            const std::int64_t count = std::min(end - offset, link.span.bytes - skipped);
            lock.unlock();
            std::memcpy(out.last(end - offset).data(), data->data() + skipped, count);
            lock.lock();
            offset += count;
        }
        while (verifies && chain_.frontier()) runOrAwait({.start = chain_.frontier()}, lock, cancel);
        throwIfDamaged();
    }

    void expect(std::int64_t offset, std::int64_t end) {
        const Lock lock(mutex_);
        if (expectedEnd_ == 0) position_ = offset;
        expectedEnd_ = std::max(expectedEnd_, end);
        startHelpers();
    }

    bool isIndexed() {
        const Lock lock(mutex_);
        return !chain_.frontier();
    }

private:
    using Lock = std::unique_lock<std::mutex>;

    std::int64_t size() const { return stream_.member().bytes; }

    void throwIfDamaged() const {
        if (isDamaged_)
            throw FileError(shownAs_,
                            "the zip is damaged here: the data does not inflate to its checksum. Download it again");
    }

    std::shared_ptr<const Buffer> spanAt(std::int64_t offset, Lock& lock, const CancelToken& cancel) {
        while (chain_.bytes() <= offset) runOrAwait({.start = chain_.frontier()}, lock, cancel);
        std::shared_ptr<const Buffer> data;
        while (!(data = chain_.from(offset).front().data.lock())) {
            const SpanChain::Link link = chain_.from(offset).front();
            runOrAwait({.start = link.span.start, .known = link}, lock, cancel);
        }
        return lastUsed_ = data;
    }

    bool isUnderWay(const SeekPoint& start) {
        std::erase_if(jobs_, [](const auto& job) { return job.expired(); });
        return std::ranges::any_of(jobs_, [&](const std::weak_ptr<const InflateJob>& weak) {
            const InflateJobPtr job = weak.lock();
            return job && job->start && *job->start == start;
        });
    }

    InflateJobPtr claim(InflateJob job) {
        auto claimed = std::make_shared<const InflateJob>(std::move(job));
        jobs_.push_back(claimed);
        return claimed;
    }

    void runOrAwait(const InflateJob& job, Lock& lock, const CancelToken& cancel) {
        constexpr std::chrono::milliseconds pollInterval{5};
        cancel.throwIfCancelled();
        throwIfDamaged();
        if (isUnderWay(*job.start)) {
            changed_.wait_for(lock, pollInterval);
        } else {
            run(claim(job), lock);
            startHelpers();
        }
    }

    /// Works without the lock, and takes it again unless it throws.
    void run(const InflateJobPtr& job, Lock& lock) {
        lock.unlock();
        const auto data = std::make_shared<Buffer>();
        std::optional<DeflateSpan> span;
        if (job->known) {
            if (stream_.inflateAgain(job->known->span, *data)) span = job->known->span;
        } else if (const SeekPointPtr start = job->start ? job->start : stream_.guessStart(job->section)) {
            span = stream_.inflateFrom(start, *data);
        }
        if (span) keepInflated(this, data);
        lock.lock();
        changed_.notify_all();
        if (!span) {
            // A guess may fail. The true stream may not.
            isDamaged_ |= job->known || (job->start && chain_.frontier() && *job->start == *chain_.frontier());
            return;
        }
        lastInflated_ = data;
        if (job->known) {
            SpanChain::Link& link = chain_.from(job->known->offset).front();
            link.data = data;
            link.wasInflated = true;
        } else if (chain_.frontier()) {
            addSpan(*span, data);
        }
    }

    void addSpan(const DeflateSpan& span, const std::shared_ptr<const Buffer>& data) {
        chain_.add(span, data);
        const auto sectionOf = [](const SeekPointPtr& point) { return point->bit / 8 / DeflateStream::sectionBytes; };
        if (const SeekPointPtr& frontier = chain_.frontier()) {
            isDamaged_ |= chain_.bytes() > size();
            nextSection_ = std::max(nextSection_, sectionOf(frontier) + 1);
            if (span.end && sectionOf(span.end) == sectionOf(span.start)) guessEnds_[span.end->bit] = span.end;
            guessEnds_.erase(guessEnds_.begin(), guessEnds_.upper_bound(frontier->bit));
            return;
        }
        isDamaged_ |= chain_.bytes() != size() || chain_.checksum() != stream_.member().checksum;
        guessEnds_.clear();
        if (!isDamaged_)
            saving_ = std::async(std::launch::async,
                                 [member = stream_.member(), spans = chain_.spans()] { saveSeekIndex(member, spans); });
    }

    /// How far ahead of the readers it pays to inflate. Without word of what is to come, that is as much as has been
    /// read.
    std::int64_t readAheadEnd() const {
        const std::int64_t likely = expectedEnd_ > 0 ? expectedEnd_ : position_ + bytesRead_;
        return std::min({likely, position_ + inflatedAllowance() / membersAtOnce, size()});
    }

    /// The most urgent work for a helper, or null.
    InflateJobPtr takeJob() {
        if (!helpersMayWork_ || isDamaged_) return nullptr;
        const std::int64_t aheadEnd = readAheadEnd();
        if (!chain_.frontier()) {
            for (const SpanChain::Link& link : chain_.from(position_)) {
                if (link.offset >= aheadEnd) break;
                if (!link.wasInflated && link.span.bytes > 0 && !isUnderWay(*link.span.start))
                    return claim({.start = link.span.start, .known = link});
            }
            return nullptr;
        }
        const std::int64_t wanted = std::max(demanded_, aheadEnd);
        if (chain_.bytes() >= wanted) return nullptr;
        if (!isUnderWay(*chain_.frontier())) return claim({.start = chain_.frontier()});
        if (!guessEnds_.empty()) return claim({.start = guessEnds_.extract(guessEnds_.begin()).mapped()});
        const double sectionShare = static_cast<double>(nextSection_ * DeflateStream::sectionBytes) /
                                    static_cast<double>(stream_.member().storedBytes);
        if (sectionShare * static_cast<double>(size()) >= static_cast<double>(wanted)) return nullptr;
        return claim({.section = nextSection_++});
    }

    void startHelpers() {
        if (size() < DeflateSpan::mostBytes) return;
        const auto most = std::min<std::int64_t>(inflatingCores(), inflatedAllowance() / allowancePerHelper);
        helpers_.remove_if([](const std::future<void>& helper) {
            return helper.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        });
        while (runningHelpers_ < most) {
            InflateJobPtr job = takeJob();
            if (!job) return;
            helpers_.push_back(
                std::async(std::launch::async, [this, first = std::move(job)]() mutable { help(std::move(first)); }));
            ++runningHelpers_;
        }
    }

    void help(InflateJobPtr job) {
        lowerThreadPriority();
        Lock lock(mutex_);
        try {
            while (job) {
                lock.unlock();
                const InflatingCore core;
                lock.lock();
                if (helpersMayWork_) run(job, lock);
                job.reset();
                job = takeJob();
                startHelpers();
            }
        } catch (const std::exception&) {
            // A reader that needs these bytes meets the same fault, and reports it.
            if (!lock.owns_lock()) lock.lock();
            helpersMayWork_ = false;
        }
        --runningHelpers_;
        changed_.notify_all();
    }

    DeflateStream stream_;
    std::string shownAs_;
    std::mutex mutex_;
    std::condition_variable changed_;
    SpanChain chain_;
    bool isDamaged_ = false;
    /// These two spans stay in memory under any allowance.
    std::shared_ptr<const Buffer> lastUsed_;
    std::shared_ptr<const Buffer> lastInflated_;

    std::int64_t demanded_ = 0;  ///< The furthest byte that a reader has waited for.
    std::int64_t position_ = 0;  ///< Of the last read.
    std::int64_t bytesRead_ = 0;
    std::int64_t expectedEnd_ = 0;

    std::vector<std::weak_ptr<const InflateJob>> jobs_;
    std::int64_t nextSection_ = 1;
    std::map<std::int64_t, SeekPointPtr> guessEnds_;  ///< Where guessed sections go on, by bit.
    bool helpersMayWork_ = true;
    int runningHelpers_ = 0;
    std::list<std::future<void>> helpers_;
    std::future<void> saving_;
};

class InflatedBytes : public ByteSource {
public:
    InflatedBytes(const ByteSourcePtr& archive, const ZipMember& member, const std::string& shownAs)
        : ByteSource(shownAs, member.bytes),
          key_(makeKey("deflated member", archive, member.offset, size())),
          inflater_({archive, member}, shownAs) {}

    std::string key() const override { return key_; }

    void read(std::int64_t offset, std::span<std::byte> out, const CancelToken& cancel) const override {
        if (offset < 0 || offset + std::ssize(out) > size())
            throw FileError(name(), "the file is shorter than its header says");
        inflater_.read(offset, out, cancel);
    }

    void expect(std::int64_t offset, std::int64_t count) const override { inflater_.expect(offset, offset + count); }
    bool seeksCheaply() const override { return inflater_.isIndexed(); }

private:
    std::string key_;
    mutable Inflater inflater_;
};

}  // namespace

ByteSourcePtr inflatedBytes(const ByteSourcePtr& archive, const ZipMember& member, const std::string& shownAs) {
    return std::make_shared<InflatedBytes>(archive, member, shownAs);
}

}  // namespace burstlens::io
