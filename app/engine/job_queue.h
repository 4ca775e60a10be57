#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "gpu/runtime/cancel.h"

namespace burstlens {

/// One thread that runs jobs in the order they came. In each lane, the newest job wins. A long job calls
/// `yield`, and waiting jobs of lower-numbered lanes then run inside that call.
class JobQueue {
public:
    /// It may throw Cancelled, and nothing else.
    using Job = std::function<void(const CancelToken&)>;

    JobQueue();
    JobQueue(const JobQueue&) = delete;
    JobQueue& operator=(const JobQueue&) = delete;
    /// Cancels everything, and waits for the running job to notice.
    ~JobQueue();

    /// Replaces the lane's waiting job. Its running job is cancelled once that has had `grace` in all: without
    /// it, a slider that moves faster than frames are made would never show one.
    void submit(int lane, Job job, std::chrono::milliseconds grace = {});
    void cancel(int lane);

    /// For the running job.
    void yield();

private:
    struct Waiting {
        int lane;
        Job job;
    };
    struct Running {
        int lane;
        CancelToken token;
        CancelToken::Clock::time_point start;
    };

    void run(const std::deque<Waiting>::iterator& next, std::unique_lock<std::mutex>& lock);

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Waiting> waiting_;
    std::vector<Running> running_;  ///< The innermost last.
    /// The lane of the job that ended last, and the end of the turn that follows it.
    int lastLane_ = 0;
    CancelToken::Clock::time_point turnEnd_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace burstlens
