#include "app/io/files/kept_spans.h"

#include <atomic>
#include <deque>
#include <mutex>

namespace burstlens::io {
namespace {

struct KeptSpan {
    const void* owner;
    std::shared_ptr<const Buffer> data;
};

struct KeptSpans {
    std::mutex mutex;
    std::deque<KeptSpan> oldestFirst;
    std::int64_t bytes = 0;
};

KeptSpans& keptSpans() {
    static KeptSpans kept;
    return kept;
}

std::atomic<std::int64_t> mostInflatedBytes = 512 << 20;

}  // namespace

void setInflatedAllowance(std::int64_t bytes) { mostInflatedBytes = bytes; }

std::int64_t inflatedAllowance() { return mostInflatedBytes; }

void keepInflated(const void* owner, const std::shared_ptr<const Buffer>& data) {
    KeptSpans& kept = keptSpans();
    const std::scoped_lock lock(kept.mutex);
    kept.oldestFirst.push_back({owner, data});
    kept.bytes += data->bytes();
    while (kept.bytes > mostInflatedBytes) {
        kept.bytes -= kept.oldestFirst.front().data->bytes();
        kept.oldestFirst.pop_front();
    }
}

void dropInflated(const void* owner) {
    KeptSpans& kept = keptSpans();
    const std::scoped_lock lock(kept.mutex);
    for (const KeptSpan& span : kept.oldestFirst) {
        if (span.owner == owner) kept.bytes -= span.data->bytes();
    }
    std::erase_if(kept.oldestFirst, [owner](const KeptSpan& span) { return span.owner == owner; });
}

}  // namespace burstlens::io
