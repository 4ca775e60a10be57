#include "app/window/workers.h"

#include <QMetaObject>
#include <QTimer>
#include <algorithm>

#include "app/engine/opening_watch.h"
#include "app/io/memory_shares.h"
#include "app/window/qt_text.h"

namespace burstlens::window {
namespace {

/// How long a replaced picture or analysis may run on, so that a moving slider still shows some.
constexpr std::chrono::milliseconds grace{150};
/// On the CPU one strip of an analysis can take a tenth of a second, which the next frame should not wait for.
constexpr std::chrono::milliseconds analysisGraceOnCpu{30};
/// Longer than the pause between two moves of a drag.
constexpr std::chrono::milliseconds rest{60};

}  // namespace

Workers::Workers(const std::string& device, std::int64_t memoryLimit, QObject* parent)
    : QObject(parent), device_(device), deviceId_(device), memoryLimit_(memoryLimit) {
    compute(Housekeeping, [](Context&, const Post&) {});
}

Context& Workers::context() {
    if (contexts_.empty()) startOn(selectDevice(device_));
    return contexts_.back();
}

void Workers::startOn(const Device& device) {
    contexts_.emplace_back(device, io::shareOutMemory(device, memoryLimit_, interactiveBudget(device)));
    QMetaObject::invokeMethod(this, [this, device] {
        deviceId_ = device.id();
        emit deviceReady(device);
    });
}

void Workers::leaveCard(const std::string& cause) {
    leftCard_ = true;
    if (!contexts_.empty()) contexts_.back().forget();
    startOn({.whyNotCuda = "the GPU failed"});
    QMetaObject::invokeMethod(this, [this, cause] { emit deviceFailed(QString::fromStdString(cause)); });
}

JobHooks Workers::makeHooks(const CancelToken& cancel, const Post& post) {
    const auto report = [this, post](const Progress& progress) {
        post([this, progress] { emit progressed(toQt(progress.activity), progress.fraction); });
    };
    return {.cancel = cancel, .progress = report};
}

void Workers::compute(Lane lane, std::function<void(Context&, const Post&)> job) {
    submit(lane, computing_, [this, lane, job = std::move(job)](const CancelToken& cancel, const Post& post) {
        const JobHooks hooks = makeHooks(cancel, post);
        const OpeningWatch watch(hooks);
        const auto run = [&] {
            Context& own = context();
            const auto yield = [this, lane, &own] {
                // A card works through its queue in order, so work that can wait must not run far ahead of it.
                if (lane > Picture) own.stream().synchronize();
                computing_.yield();
            };
            const Context::Scope scope(own, {cancel, hooks.progress, yield});
            own.retrying([&] { job(own, post); });
        };
        if (leftCard_) return run();
        try {
            return run();
        } catch (const DeviceError& error) {
            const bool hostIsFull = dynamic_cast<const OutOfMemory*>(&error) != nullptr && !contexts_.empty() &&
                                    !contexts_[0].device().isCuda();
            if (hostIsFull) throw;
            if (!leftCard_) leaveCard(error.what());
        }
        run();
    });
}

void Workers::computeAtRest(Lane lane, std::function<void(Context&, const Post&)> job) {
    const std::uint64_t number = ++lanes_.at(lane).newest;
    QTimer::singleShot(rest, this, [this, lane, number, job = std::move(job)] {
        if (number == lanes_.at(lane).newest && number > lanes_.at(lane).cancelled) compute(lane, job);
    });
}

void Workers::open(std::function<void(const Post&)> job) {
    cancel(Opening);
    submit(Opening, opening_, [this, job = std::move(job)](const CancelToken& cancel, const Post& post) {
        const OpeningWatch watch(makeHooks(cancel, post));
        job(post);
    });
}

void Workers::draw(std::function<void(const Post&)> job) {
    submit(Drawing, drawing_, [job = std::move(job)](const CancelToken&, const Post& post) { job(post); });
}

bool Workers::attempt(const std::function<void()>& job) {
    try {
        job();
        return true;
    } catch (const std::exception& error) {
        emit failed(toQt(error.what()), Export, false);
        return false;
    }
}

void Workers::submit(Lane lane, JobQueue& queue, std::function<void(const CancelToken&, const Post&)> job) {
    const std::uint64_t number = ++lanes_.at(lane).newest;
    // One thread runs a lane's jobs in order, and posts arrive in order, so an older result never follows a newer one.
    const Post post = [this, lane, number](std::function<void()> result) {
        QMetaObject::invokeMethod(
            this,
            [this, lane, number, result = std::move(result)] {
                if (number > lanes_.at(lane).cancelled) result();
            },
            Qt::QueuedConnection);
    };
    const auto run = [this, lane, number, post, job = std::move(job)](const CancelToken& cancel) {
        try {
            job(cancel, post);
        } catch (const Cancelled&) {
            return;
        } catch (const std::exception& error) {
            post([this, lane, message = toQt(error.what()),
                  unusable = dynamic_cast<const InvalidArgument*>(&error) == nullptr] {
                emit failed(message, lane, unusable);
            });
        }
        post([this, lane, number] {
            lanes_.at(lane).settled = number;
            emit busyChanged();
        });
    };
    std::chrono::milliseconds runsOn{};
    if (lane == Picture) runsOn = grace;
    if (lane == Analysis) runsOn = deviceId_ == "cpu" ? analysisGraceOnCpu : grace;
    queue.submit(lane, run, runsOn);
    emit busyChanged();
}

JobQueue& Workers::queueFor(Lane lane) {
    if (lane == Opening) return opening_;
    return lane == Drawing ? drawing_ : computing_;
}

void Workers::cancel(Lane lane) {
    queueFor(lane).cancel(lane);
    LaneState& state = lanes_.at(lane);
    state.cancelled = state.settled = state.newest;
    // Queued, because a caller that submits another job next is not idle in between.
    QMetaObject::invokeMethod(this, &Workers::busyChanged, Qt::QueuedConnection);
}

bool Workers::isWorking() const {
    for (int lane = 0; lane < LaneCount; ++lane) {
        if (lane != Thumbnails && lane != Preparing && isBusy(static_cast<Lane>(lane))) return true;
    }
    return false;
}

bool Workers::isIdle() const {
    return std::all_of(lanes_.begin(), lanes_.end(), [](const LaneState& lane) { return lane.settled == lane.newest; });
}

}  // namespace burstlens::window
