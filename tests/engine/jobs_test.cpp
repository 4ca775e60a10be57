#include <QSemaphore>
#include <future>

#include "app/engine/job_queue.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

class JobsTest : public testing::Suite {
    Q_OBJECT

    /// Holds its lane until it is cancelled, and lets others run meanwhile.
    static JobQueue::Job endless(JobQueue& queue, QSemaphore& started) {
        return [&](const CancelToken& cancel) {
            started.release();
            while (true) {
                cancel.throwIfCancelled();
                queue.yield();
                std::this_thread::yield();
            }
        };
    }

private slots:
    void theNewestJobOfALaneWins() {
        QSemaphore gate;
        std::promise<void> done;
        QList<int> ran;
        JobQueue queue;
        queue.submit(0, [&](const CancelToken&) { gate.acquire(); });
        for (int value = 0; value < 100; ++value) queue.submit(1, [&, value](const CancelToken&) { ran << value; });
        queue.submit(2, [&](const CancelToken&) { done.set_value(); });
        gate.release();
        done.get_future().wait();
        QCOMPARE(ran, QList{99});
    }

    void urgentJobsRunInsideALongOneAndOthersWait() {
        QSemaphore started;
        QSemaphore urgent;
        QSemaphore patient;
        JobQueue queue;
        queue.submit(1, endless(queue, started));
        started.acquire();
        queue.submit(2, [&](const CancelToken&) { patient.release(); });
        queue.submit(0, [&](const CancelToken&) { urgent.release(); });
        QVERIFY(urgent.tryAcquire(1, 60000));
        QCOMPARE(patient.available(), 0);
        queue.cancel(1);
        QVERIFY(patient.tryAcquire(1, 60000));
    }

    void aNewerJobCancelsTheRunningOneAndSoDoesTheEnd() {
        QSemaphore started;
        JobQueue queue;
        for (int round = 0; round < 3; ++round) {
            queue.submit(0, endless(queue, started), std::chrono::milliseconds(10 * round));
            QVERIFY(started.tryAcquire(1, 60000));
        }
    }
};

REGISTER_SUITE("jobs", JobsTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "jobs_test.moc"
