#include "app/io/files/inflating_cores.h"

#include <deque>
#include <future>
#include <mutex>

#include "gpu/runtime/parallel.h"

namespace burstlens::io {
namespace {

std::mutex coresMutex;
int busyCores = 0;

std::deque<std::promise<void>>& coreQueue() {
    static std::deque<std::promise<void>> waiting;
    return waiting;
}

}  // namespace

int inflatingCores() {
    const int threads = threadLimit();
    return threads <= 4 ? threads : threads - 1;
}

InflatingCore::InflatingCore() {
    std::unique_lock lock(coresMutex);
    if (busyCores < inflatingCores()) {
        ++busyCores;
        return;
    }
    const std::future<void> turn = coreQueue().emplace_back().get_future();
    lock.unlock();
    turn.wait();
}

InflatingCore::~InflatingCore() {
    const std::scoped_lock lock(coresMutex);
    if (coreQueue().empty()) {
        --busyCores;
        return;
    }
    coreQueue().front().set_value();
    coreQueue().pop_front();
}

}  // namespace burstlens::io
