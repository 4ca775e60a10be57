#pragma once

#include <algorithm>
#include <condition_variable>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>

namespace burstlens::io {

/// Keeps the most recently used handles of all files open, so that a thousand bursts do not need a thousand.
class IdleHandles {
public:
    static std::shared_ptr<IdleHandles> ofProcess();

    void keep(std::shared_ptr<void> handle);
    void release(const std::shared_ptr<void>& handle);

private:
    std::mutex mutex_;
    std::list<std::shared_ptr<void>> handles_;
};

/// Handles to one file, each for one thread at a time. One is opened whenever all others are in use.
template <class Handle>
class HandlePool {
public:
    using Pointer = std::shared_ptr<Handle>;

    explicit HandlePool(std::function<Pointer()> open) : open_(std::move(open)) {}
    HandlePool(const HandlePool&) = delete;
    HandlePool& operator=(const HandlePool&) = delete;
    ~HandlePool() {
        for (const Slot& slot : slots_) idle_->release(slot.handle.lock());
    }

    /// The handle comes back when the pointer is dropped, which must be before the pool is. Those who name the same
    /// `part` of the file take turns with one handle, which may still hold it decoded.
    Pointer borrow(std::optional<int> part = {}) const {
        std::unique_lock lock(mutex_);
        const auto first = [&](auto wanted) { return std::find_if(slots_.begin(), slots_.end(), wanted); };
        auto slot = slots_.end();
        returned_.wait(lock, [&] {
            slot = first([&](const Slot& one) { return part && one.part == part; });
            return slot == slots_.end() || !slot->busy;
        });
        if (slot == slots_.end()) slot = first([](const Slot& one) { return !one.busy; });
        if (slot == slots_.end()) slot = slots_.emplace(slots_.end());
        slot->busy = true;
        slot->part = part;
        lock.unlock();
        const std::shared_ptr<Slot> loan(&*slot, [this, slot](Slot*) {
            if (slot->inUse) idle_->keep(std::move(slot->inUse));
            const std::scoped_lock relock(mutex_);
            slot->busy = false;
            slots_.splice(slots_.end(), slots_, slot);
            returned_.notify_all();
        });
        slot->inUse = slot->handle.lock();
        idle_->release(slot->inUse);
        if (!slot->inUse) slot->handle = slot->inUse = open_();
        return Pointer(loan, slot->inUse.get());
    }

private:
    struct Slot {
        std::weak_ptr<Handle> handle;
        Pointer inUse;
        std::optional<int> part;
        bool busy = false;
    };

    std::function<Pointer()> open_;
    std::shared_ptr<IdleHandles> idle_ = IdleHandles::ofProcess();
    mutable std::mutex mutex_;
    mutable std::condition_variable returned_;
    mutable std::list<Slot> slots_;  ///< The longest idle first.
};

}  // namespace burstlens::io
