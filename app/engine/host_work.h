#pragma once

#include <future>

#include "app/engine/context.h"

namespace burstlens {

/// Runs some milliseconds of work that needs neither the context nor the device, and returns its result. In the window
/// it runs on another thread, so that frames need not wait for it.
template <class Work>
auto runOnHost(Context& context, const Work& work) {
    constexpr std::chrono::microseconds pollInterval{200};
    const std::function<void()> yield = context.hooks().yield;
    if (!yield) return work();
    auto result = std::async(std::launch::async, work);
    while (result.wait_for(pollInterval) != std::future_status::ready) yield();
    return result.get();
}

}  // namespace burstlens
