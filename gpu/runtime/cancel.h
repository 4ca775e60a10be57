#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <memory>

namespace burstlens {

/// Unwinds work that nobody waits for any more. It is not an Error, and is never shown as one.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

/// Copies share one state, and may be used from any thread.
class CancelToken {
public:
    using Clock = std::chrono::steady_clock;

    void cancel() const { cancelAt(Clock::time_point::min()); }

    /// Lets the work run until `deadline`. An earlier deadline stands.
    void cancelAt(Clock::time_point deadline) const {
        auto current = deadline_->load();
        while (deadline < current && !deadline_->compare_exchange_weak(current, deadline)) {
        }
    }

    /// Whether a deadline is set, even one still to come.
    bool expiring() const { return deadline_->load(std::memory_order_relaxed) != Clock::time_point::max(); }

    bool cancelled() const {
        const auto deadline = deadline_->load(std::memory_order_relaxed);
        return deadline != Clock::time_point::max() && deadline <= Clock::now();
    }

    void throwIfCancelled() const {
        if (cancelled()) throw Cancelled();
    }

private:
    std::shared_ptr<std::atomic<Clock::time_point>> deadline_ =
        std::make_shared<std::atomic<Clock::time_point>>(Clock::time_point::max());
};

}  // namespace burstlens
