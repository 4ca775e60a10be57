#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "app/engine/source.h"

namespace burstlens {

/// The threads that read sources into tiles. For a card, each reads into one pinned buffer while its other is
/// being uploaded, on a stream of its own.
class Readers {
public:
    /// A read under way. Once the last copy of its pointer is dropped, the rest of it is skipped.
    struct Transfer;

    explicit Readers(Device device) : device_(std::move(device)) {}
    Readers(const Readers&) = delete;
    Readers& operator=(const Readers&) = delete;
    ~Readers();

    /// `out` was allocated on `stream`.
    std::shared_ptr<Transfer> start(const SourcePtr& source, const Tile& out, Stream& stream);
    /// Afterwards, work on `stream` sees the pixels. Throws what the read threw, or Cancelled.
    void wait(Transfer& transfer, Stream& stream);

private:
    struct Chunk {
        std::weak_ptr<Transfer> transfer;
        SourcePtr source;
        Region region;
    };
    class Uploader;

    std::deque<Chunk>::iterator nextChunk();
    void work();

    Device device_;
    CancelToken stop_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Chunk> chunks_;
    std::vector<const Source*> busy_;
    std::vector<std::thread> threads_;
};

}  // namespace burstlens
