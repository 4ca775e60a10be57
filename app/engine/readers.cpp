#include "app/engine/readers.h"

#include <array>
#include <optional>

#include "gpu/runtime/parallel.h"

namespace burstlens {
namespace {

/// Large enough for full speed over PCIe, and small enough to pin quickly.
constexpr std::int64_t chunkBytes = 4 << 20;
/// More threads only compete for the page cache. Two are the least, so that both dates decode at once.
constexpr int mostThreads = 8;
constexpr std::chrono::milliseconds cancelPoll{5};

}  // namespace

struct Readers::Transfer {
    Tile out;
    Event allocated;
    int chunksLeft = 0;
    std::vector<Event> uploads;
    std::exception_ptr error;
};

class Readers::Uploader {
public:
    explicit Uploader(const Device& device) : stream_(device) {}
    Uploader(const Uploader&) = delete;
    Uploader& operator=(const Uploader&) = delete;
    ~Uploader() { settle(); }

    Event upload(const Chunk& chunk, const Transfer& transfer, const CancelToken& cancel) {
        Slot& slot = slots_.at(next_ ^= 1);
        slot.uploaded.wait();
        const SampleType type = chunk.source->type();
        const std::int64_t bytes = chunk.region.pixels() * bytesOf(type);
        if (slot.pinned.bytes() < bytes)
            slot.pinned = Buffer::forTransfers(std::max(bytes, chunkBytes), stream_.device());
        const AnyView staged(slot.pinned.data(), chunk.region, chunk.region.samples, type);
        chunk.source->readOnHost(staged, cancel);
        slot.target = transfer.out.buffer;
        stream_.waitFor(transfer.allocated);
        copyPixels(staged, transfer.out.view, stream_);
        return slot.uploaded = stream_.record();
    }

    /// Lets go of the targets, which must outlive their uploads.
    void settle() noexcept {
        try {
            stream_.synchronize();
        } catch (const DeviceError&) {  // Whoever uses the tile meets the same error, and reports it.
        }
        for (Slot& slot : slots_) slot.target = {};
    }

private:
    struct Slot {
        Buffer pinned;
        Buffer target;
        Event uploaded;
    };

    Stream stream_;
    std::array<Slot, 2> slots_;
    std::size_t next_ = 0;
};

Readers::~Readers() {
    {
        const std::scoped_lock lock(mutex_);
        stop_.cancel();
    }
    changed_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

std::shared_ptr<Readers::Transfer> Readers::start(const SourcePtr& source, const Tile& out, Stream& stream) {
    auto transfer = std::make_shared<Transfer>(Transfer{out, stream.record()});
    const Region region = out.view.region;
    const int block = source->blockLines();
    const int lines = std::max(1, static_cast<int>(chunkBytes / out.view.lineBytes()) / block) * block;
    {
        const std::scoped_lock lock(mutex_);
        for (int line = region.line / block * block; line < region.endLine(); line += lines) {
            chunks_.push_back({transfer, source, region.withLines(line, line + lines).intersected(region)});
            ++transfer->chunksLeft;
        }
        const auto wanted =
            std::min<std::size_t>(chunks_.size() + busy_.size(), std::clamp(threadLimit(), 2, mostThreads));
        while (threads_.size() < wanted) threads_.emplace_back([this] { work(); });
    }
    changed_.notify_all();
    return transfer;
}

void Readers::wait(Transfer& transfer, Stream& stream) {
    std::unique_lock lock(mutex_);
    while (!changed_.wait_for(lock, cancelPoll, [&] { return transfer.chunksLeft == 0 || transfer.error; })) {
        stream.cancelToken().throwIfCancelled();
    }
    if (transfer.error) std::rethrow_exception(transfer.error);
    for (const Event& upload : transfer.uploads) stream.waitFor(upload);
}

std::deque<Readers::Chunk>::iterator Readers::nextChunk() {
    return std::find_if(chunks_.begin(), chunks_.end(), [&](const Chunk& chunk) {
        return std::find(busy_.begin(), busy_.end(), chunk.source.get()) == busy_.end() ||
               chunk.source->readsInParallel();
    });
}

void Readers::work() {
    std::optional<Uploader> uploader;
    std::unique_lock lock(mutex_);
    while (true) {
        if (uploader && nextChunk() == chunks_.end()) {
            lock.unlock();
            uploader->settle();
            lock.lock();
        }
        auto next = chunks_.end();
        changed_.wait(lock, [&] { return (next = nextChunk()) != chunks_.end() || stop_.cancelled(); });
        if (stop_.cancelled()) return;
        const Chunk chunk = std::move(*next);
        chunks_.erase(next);
        const std::shared_ptr<Transfer> transfer = chunk.transfer.lock();
        if (!transfer || transfer->error) continue;

        busy_.push_back(chunk.source.get());
        lock.unlock();
        Event upload;
        std::exception_ptr error;
        try {
            if (device_.isCuda()) {
                if (!uploader) uploader.emplace(device_);
                upload = uploader->upload(chunk, *transfer, stop_);
            } else {
                chunk.source->readOnHost(transfer->out.view.part(chunk.region), stop_);
            }
        } catch (...) {
            error = std::current_exception();
        }
        lock.lock();
        busy_.erase(std::find(busy_.begin(), busy_.end(), chunk.source.get()));
        transfer->uploads.push_back(upload);
        --transfer->chunksLeft;
        if (error) transfer->error = error;
        changed_.notify_all();
    }
}

}  // namespace burstlens
