#include "app/io/files/handle_pool.h"

namespace burstlens::io {
namespace {

/// Well under the usual limit of 1,024 open files, since a dataset can hold several.
constexpr std::size_t mostIdleHandles = 96;

}  // namespace

std::shared_ptr<IdleHandles> IdleHandles::ofProcess() {
    static const auto one = std::make_shared<IdleHandles>();
    return one;
}

void IdleHandles::keep(std::shared_ptr<void> handle) {
    std::shared_ptr<void> oldest;  // It closes after the lock is given up.
    const std::scoped_lock lock(mutex_);
    handles_.push_back(std::move(handle));
    if (handles_.size() <= mostIdleHandles) return;
    oldest = std::move(handles_.front());
    handles_.pop_front();
}

void IdleHandles::release(const std::shared_ptr<void>& handle) {
    const std::scoped_lock lock(mutex_);
    handles_.remove(handle);
}

}  // namespace burstlens::io
