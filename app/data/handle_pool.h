#pragma once

#include <algorithm>
#include <condition_variable>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>

namespace burstlens {

/// Handles to one file, each for one thread at a time. One is opened whenever all others are in use.
template <class Handle>
class HandlePool {
public:
    using Pointer = std::shared_ptr<Handle>;

    explicit HandlePool(std::function<Pointer()> open) : open_(std::move(open)) {}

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
            const std::scoped_lock relock(mutex_);
            slot->busy = false;
            slots_.splice(slots_.end(), slots_, slot);
            returned_.notify_all();
        });
        if (!slot->handle) slot->handle = open_();
        return Pointer(loan, slot->handle.get());
    }

private:
    struct Slot {
        Pointer handle;
        std::optional<int> part;
        bool busy = false;
    };

    std::function<Pointer()> open_;
    mutable std::mutex mutex_;
    mutable std::condition_variable returned_;
    mutable std::list<Slot> slots_;  ///< The longest idle first.
};

}  // namespace burstlens
