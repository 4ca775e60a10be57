#pragma once

#include <QObject>
#include <QString>
#include <array>
#include <deque>
#include <functional>
#include <string>

#include "app/engine/context.h"
#include "app/engine/job_queue.h"
#include "app/engine/picture.h"

namespace burstlens::window {

/// The window's only way to files and devices. Jobs run on other threads, and hand their results back through `Post`.
class Workers : public QObject {
    Q_OBJECT

public:
    /// In order of urgency. In each, the newest job wins.
    enum Lane {
        Housekeeping,
        Overlaying,
        Probe,
        Picture,
        Browsing,
        Detailing,
        Sampling,
        Analysis,
        Measuring,
        Comparison,
        Inset,
        Copying,
        Thumbnails,
        Export,
        Refining,  ///< A picture that has its provisional frame, and needs a long pass for the final one.
        Surveying,
        Reviewing,
        Checking,
        Preparing,  ///< What the next change of a setting may need.
        Opening,
        Drawing,
        LaneCount
    };

    /// Runs a function on the GUI thread, unless its job has been cancelled by then.
    using Post = std::function<void(std::function<void()>)>;

    /// Starts the device on the computing thread. `memoryLimit` is in bytes, or 0 for a share of what is free.
    Workers(const std::string& device, std::int64_t memoryLimit, QObject* parent = nullptr);

    /// The job may be started again, if memory runs out or the card fails.
    void compute(Lane lane, std::function<void(Context&, const Post&)> job);
    /// Starts a moment later, unless it is cancelled or replaced by then, as it is while a slider moves.
    void computeAtRest(Lane lane, std::function<void(Context&, const Post&)> job);
    /// On a thread of its own, so that a slow disk does not hold up the picture.
    void open(std::function<void(const Post&)> job);
    /// On a third thread, which needs neither the device nor files.
    void draw(std::function<void(const Post&)> job);
    /// Here and now, for small files. What it throws is reported as a failure, and gives false.
    bool attempt(const std::function<void()>& job);
    /// Nothing more is heard of the lane's jobs so far.
    void cancel(Lane lane);

    bool isBusy(Lane lane) const { return lanes_.at(lane).settled != lanes_.at(lane).newest; }
    bool isIdle() const;
    /// Whether the user is waiting for something, which thumbnails and preparations do not count as.
    bool isWorking() const;
    /// As --device takes it. Until the device is ready, the one that was asked for.
    const std::string& deviceId() const { return deviceId_; }

signals:
    void deviceReady(const burstlens::Device& device);
    /// The CPU takes over, and the job that met the failure starts again.
    void deviceFailed(const QString& cause);
    void busyChanged();
    void progressed(const QString& activity, double fraction);
    /// `unusable` is false if other parameters would do.
    void failed(const QString& message, burstlens::window::Workers::Lane lane, bool unusable);

private:
    /// Jobs are numbered in each lane.
    struct LaneState {
        std::uint64_t newest = 0;
        std::uint64_t settled = 0;
        std::uint64_t cancelled = 0;
    };

    void submit(Lane lane, JobQueue& queue, std::function<void(const CancelToken&, const Post&)> job);
    JobHooks makeHooks(const CancelToken& cancel, const Post& post);
    JobQueue& queueFor(Lane lane);
    Context& context();
    void startOn(const Device& device);
    void leaveCard(const std::string& cause);

    std::string device_;
    std::string deviceId_;
    std::int64_t memoryLimit_;
    std::array<LaneState, LaneCount> lanes_;
    /// The computing thread's. The last is in use: jobs that have yielded may still hold that of a card that failed.
    std::deque<Context> contexts_;
    bool leftCard_ = false;
    // Last, so that their threads end before anything that they use.
    JobQueue computing_;
    JobQueue opening_;
    JobQueue drawing_;
};

}  // namespace burstlens::window
