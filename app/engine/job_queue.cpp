#include "app/engine/job_queue.h"

#include <algorithm>

#include "gpu/runtime/system.h"

namespace burstlens {
namespace {

/// A young job takes turns with urgent ones, so that a slider's numbers follow it beside its frames. Its turn is a
/// quarter as long as the last urgent job took, within these limits, which is about the time that a frame takes to
/// reach the screen. An older job gives way for as long as urgent ones come.
constexpr std::chrono::milliseconds longestTurn{12};
constexpr std::chrono::milliseconds youth{150};

}  // namespace

JobQueue::JobQueue()
    : thread_([this] {
          lowerThreadPriority();
          std::unique_lock lock(mutex_);
          while (true) {
              changed_.wait(lock, [&] { return stopping_ || !waiting_.empty(); });
              if (stopping_) return;
              run(waiting_.begin(), lock);
          }
      }) {}

JobQueue::~JobQueue() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
        for (const Running& job : running_) job.token.cancel();
    }
    changed_.notify_all();
    thread_.join();
}

void JobQueue::submit(int lane, Job job, std::chrono::milliseconds grace) {
    {
        const std::scoped_lock lock(mutex_);
        for (const Running& older : running_) {
            if (older.lane == lane) older.token.cancelAt(older.start + grace);
        }
        const auto older =
            std::find_if(waiting_.begin(), waiting_.end(), [&](const Waiting& w) { return w.lane == lane; });
        if (older != waiting_.end()) {
            older->job = std::move(job);
        } else {
            waiting_.push_back({lane, std::move(job)});
        }
    }
    changed_.notify_all();
}

void JobQueue::cancel(int lane) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(waiting_, [&](const Waiting& job) { return job.lane == lane; });
    for (const Running& job : running_) {
        if (job.lane == lane) job.token.cancel();
    }
}

void JobQueue::yield() {
    std::unique_lock lock(mutex_);
    const Running outer = running_.back();
    while (!stopping_ && !outer.token.cancelled()) {
        const auto now = CancelToken::Clock::now();
        if (lastLane_ < outer.lane && now < turnEnd_ && now < outer.start + youth) return;
        const auto next =
            std::find_if(waiting_.begin(), waiting_.end(), [&](const Waiting& w) { return w.lane < outer.lane; });
        if (next == waiting_.end()) return;
        run(next, lock);
    }
}

void JobQueue::run(const std::deque<Waiting>::iterator& next, std::unique_lock<std::mutex>& lock) {
    Job job = std::move(next->job);
    const CancelToken token;
    running_.push_back({next->lane, token, CancelToken::Clock::now()});
    waiting_.erase(next);
    lock.unlock();
    try {
        job(token);
    } catch (const Cancelled&) {  // Nobody waits for it any more.
    }
    job = nullptr;
    lock.lock();
    const auto end = CancelToken::Clock::now();
    lastLane_ = running_.back().lane;
    turnEnd_ = end + std::min<CancelToken::Clock::duration>((end - running_.back().start) / 4, longestTurn);
    running_.pop_back();
}

}  // namespace burstlens
