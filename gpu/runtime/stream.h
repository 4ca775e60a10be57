#pragma once

#include <functional>
#include <memory>

#include "gpu/runtime/cancel.h"
#include "gpu/runtime/device.h"

namespace burstlens {

/// A point in a stream's work. On the CPU, where all work is done when its call returns, it is empty.
class Event {
public:
    Event() = default;
    void wait() const;

private:
    friend class Stream;
    std::shared_ptr<void> handle_;
};

/// An ordered queue of work on one device, for one thread at a time, with the token that cancels that work.
/// CUDA operators return before they finish: synchronize before reading a result on the host.
class Stream {
public:
    explicit Stream(Device device);
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;

    const Device& device() const { return device_; }
    const CancelToken& cancelToken() const { return cancel_; }
    void setCancelToken(CancelToken token) { cancel_ = std::move(token); }
    /// An operator that can take seconds on the CPU calls `yield` now and then, on its caller's thread. That may use
    /// the stream for more urgent work.
    void setYield(std::function<void()> yield) { yield_ = std::move(yield); }
    void giveWay() const {
        // A copy, because the urgent work may set another.
        if (const auto yield = yield_) yield();
    }

    void synchronize() const;
    Event record() const;
    /// Later work on this stream starts after the event.
    void waitFor(const Event& event) const;

    /// The cudaStream_t. Makes its device the calling thread's current one.
    const std::shared_ptr<void>& handle() const;

private:
    Device device_;
    CancelToken cancel_;
    std::function<void()> yield_;
    std::shared_ptr<void> handle_;
};

}  // namespace burstlens
