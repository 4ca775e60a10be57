#include "gpu/runtime/parallel.h"

#if BURSTLENS_WITH_CPU
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

#include <future>
#include <optional>
#endif

#include "gpu/runtime/system.h"

namespace burstlens {

#if BURSTLENS_WITH_CPU

void setThreadLimit(int threads) {
    static std::optional<tbb::global_control> limit;
    limit.reset();
    if (threads > 0) limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
}

int threadLimit() {
    return static_cast<int>(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
}

void parallelFor(int count, const std::function<void(int)>& body) {
    if (count == 1) return body(0);
    const auto step = [&, low = hasLowPriority()](int index) {
        if (low) lowerThreadPriority();
        body(index);
    };
#ifdef __SANITIZE_THREAD__
    // ThreadSanitizer cannot see how an uninstrumented oneTBB hands work over.
    std::atomic<int> next = 0;
    const auto share = [&] {
        for (int index = 0; (index = next++) < count;) step(index);
    };
    auto other = std::async(std::launch::async, share);
    share();
    other.get();
#else
    tbb::parallel_for(0, count, step);
#endif
}

#else

void setThreadLimit(int) {}

int threadLimit() { return 1; }

void parallelFor(int count, const std::function<void(int)>& body) {
    for (int index = 0; index < count; ++index) body(index);
}

#endif

void parallelLines(Region region, const std::function<void(int)>& body) {
    constexpr int pixelsPerBatch = 1 << 14;
    const int batch = divideUp(pixelsPerBatch, std::max(1, region.samples));
    parallelFor(divideUp(region.lines, batch), [&](int index) {
        const int first = region.line + index * batch;
        for (int line = first; line < std::min(first + batch, region.endLine()); ++line) body(line);
    });
}

void parallelBlocks(Region region, Size block, const std::function<void(Region)>& body) {
    const int across = divideUp(region.samples, block.samples);
    parallelFor(across * divideUp(region.lines, block.lines), [&](int index) {
        const Region whole = Region{index / across, index % across, 1, 1}.inPixels(block);
        body(whole.moved(region.line, region.sample).intersected(region));
    });
}

}  // namespace burstlens
