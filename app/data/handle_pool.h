#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace burstlens {

/// Handles to one file, each for one thread at a time. One is opened whenever all others are in use.
template <class Handle>
class HandlePool {
public:
    using Pointer = std::shared_ptr<Handle>;

    explicit HandlePool(std::function<Pointer()> open) : open_(std::move(open)) {}

    /// The handle comes back when the pointer is dropped, which must be before the pool is.
    Pointer borrow() const {
        Pointer handle = takeIdle();
        if (!handle) handle = open_();
        return Pointer(handle.get(), [this, handle](Handle*) {
            const std::scoped_lock lock(mutex_);
            idle_.push_back(handle);
        });
    }

private:
    Pointer takeIdle() const {
        const std::scoped_lock lock(mutex_);
        if (idle_.empty()) return nullptr;
        Pointer handle = std::move(idle_.back());
        idle_.pop_back();
        return handle;
    }

    std::function<Pointer()> open_;
    mutable std::mutex mutex_;
    mutable std::vector<Pointer> idle_;
};

}  // namespace burstlens
