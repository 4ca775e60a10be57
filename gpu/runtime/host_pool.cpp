#include "gpu/runtime/host_pool.h"

#include <algorithm>
#include <atomic>
#include <deque>
#include <mutex>
#include <new>
#include <string>

#include "gpu/runtime/errors.h"
#include "gpu/runtime/region.h"
#include "gpu/runtime/system.h"

namespace burstlens {
namespace {

constexpr std::int64_t largePage = 2 << 20;
constexpr std::int64_t smallAlignment = 64;
std::atomic<std::int64_t> mostIdleBytes = 192 << 20;
std::atomic<std::int64_t> ceilingBytes = 0;

struct Block {
    std::byte* memory = nullptr;
    std::int64_t bytes = 0;

    void release() const { unmapPages(memory, bytes); }
};

class IdleBlocks {
public:
    IdleBlocks() = default;
    IdleBlocks(const IdleBlocks&) = delete;
    IdleBlocks& operator=(const IdleBlocks&) = delete;
    ~IdleBlocks() {
        for (const Block& block : blocks_) block.release();
    }

    /// A block that wastes at most an eighth, or one with no memory yet.
    Block take(std::int64_t bytes) {
        const std::scoped_lock lock(mutex_);
        const auto found = std::find_if(blocks_.begin(), blocks_.end(), [&](const Block& block) {
            return block.bytes >= bytes && block.bytes <= bytes + bytes / 8;
        });
        if (found == blocks_.end()) return {nullptr, bytes};
        const Block block = *found;
        blocks_.erase(found);
        bytes_ -= block.bytes;
        return block;
    }

    void give(Block block) {
        const std::scoped_lock lock(mutex_);
        blocks_.push_front(block);
        bytes_ += block.bytes;
        shrinkTo(mostIdleBytes);
    }

    void release(std::int64_t bytes) {
        const std::scoped_lock lock(mutex_);
        shrinkTo(bytes_ - bytes);
    }

private:
    void shrinkTo(std::int64_t bytes) {
        for (; bytes_ > bytes && !blocks_.empty(); blocks_.pop_back()) {
            bytes_ -= blocks_.back().bytes;
            blocks_.back().release();
        }
    }

    std::mutex mutex_;
    std::deque<Block> blocks_;
    std::int64_t bytes_ = 0;
};

const std::shared_ptr<IdleBlocks>& idleBlocks() {
    static const auto idle = std::make_shared<IdleBlocks>();
    return idle;
}

void releaseAboveCeiling(std::int64_t comingBytes) {
    const auto excess = [&] { return residentHostMemory() + comingBytes - ceilingBytes; };
    if (ceilingBytes == 0 || excess() <= 0) return;
    idleBlocks()->release(excess());
    if (excess() > 0) trimHeap();
}

std::byte* required(void* memory, std::int64_t bytes) {
    if (memory == nullptr) throw OutOfMemory("out of memory: cannot allocate " + std::to_string(bytes >> 20) + " MiB");
    return static_cast<std::byte*>(memory);
}

/// Aligned by hand. glibc's aligned blocks leave holes just too small for the next of their size, so the heap grows.
std::shared_ptr<std::byte> allocateSmall(std::int64_t bytes) {
    std::byte* whole = required(::operator new(bytes + smallAlignment, std::nothrow), bytes);
    void* start = whole;
    auto room = static_cast<std::size_t>(bytes + smallAlignment);
    std::align(smallAlignment, bytes, start, room);
    return {static_cast<std::byte*>(start), [whole](std::byte*) { ::operator delete(whole); }};
}

}  // namespace

void limitIdleHostMemory(std::int64_t bytes) { mostIdleBytes = bytes; }

void setHostMemoryCeiling(std::int64_t bytes) { ceilingBytes = bytes; }

std::shared_ptr<std::byte> allocateOnHost(std::int64_t bytes) {
    if (bytes < largePage) return allocateSmall(bytes);
    Block block = idleBlocks()->take(roundUp(bytes, largePage));
    releaseAboveCeiling(block.memory == nullptr ? block.bytes : 0);
    if (block.memory == nullptr) {
        block.memory = required(mapPages(block.bytes, largePage), bytes);
        preferLargePages(block.memory, block.bytes);
    }
    return {block.memory, [pool = idleBlocks(), block](std::byte*) { pool->give(block); }};
}

}  // namespace burstlens
