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
        for (bytes_ += block.bytes; bytes_ > mostIdleBytes; blocks_.pop_back()) {
            bytes_ -= blocks_.back().bytes;
            blocks_.back().release();
        }
    }

private:
    std::mutex mutex_;
    std::deque<Block> blocks_;
    std::int64_t bytes_ = 0;
};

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

std::shared_ptr<std::byte> allocateOnHost(std::int64_t bytes) {
    if (bytes < largePage) return allocateSmall(bytes);
    static const auto idle = std::make_shared<IdleBlocks>();
    Block block = idle->take(roundUp(bytes, largePage));
    if (block.memory == nullptr) {
        block.memory = required(mapPages(block.bytes, largePage), bytes);
        preferLargePages(block.memory, block.bytes);
    }
    return {block.memory, [pool = idle, block](std::byte*) { pool->give(block); }};
}

}  // namespace burstlens
