#include <cmath>
#include <cstring>

#include "gpu/runtime/host_pool.h"
#include "gpu/runtime/system.h"
#include "tests/gpu/harness.h"

namespace burstlens {
namespace {

TEST(runtime, copiesOnlyWhatTwoViewsShare) {
    const Tile from =
        testing::makeTile<float>({3, 5, 20, 31}, [](int i, int j) { return static_cast<float>(100 * i + j); });
    const Tile to = Tile::allocate({10, 0, 30, 17}, SampleType::Float32, stream);
    fillWithNoData(to.view, stream);
    copyPixels(from.view, to.view, stream);
    const Tile result = download(to.view, stream);
    testing::forPixels(to.view.region, [&](int i, int j) {
        const float value = result.as<float>().at(i, j);
        CHECK(from.view.region.contains(i, j) ? value == static_cast<float>(100 * i + j) : std::isnan(value));
    });
}

TEST(runtime, viewsRefuseAnotherTypeOrPlace) {
    const Tile tile = Tile::allocate({0, 0, 4, 4}, SampleType::CInt16, stream);
    CHECK_THROWS(InvalidArgument, tile.as<float>());
    CHECK_THROWS(InvalidArgument, tile.part({2, 2, 3, 1}));
}

TEST(runtime, runningOutOfMemoryIsTypedAndHarmless) {
    CHECK_THROWS(OutOfMemory, Buffer(std::int64_t{1} << 46, stream));
    CHECK(download<int>(upload(std::vector{1, 2, 3}, stream), stream) == std::vector{1, 2, 3});
}

TEST(runtime, freedMemoryGoesBackOnlyAboveTheCeiling) {
    constexpr std::int64_t bytes = 64 << 20;
    std::memset(allocateOnHost(bytes).get(), 1, bytes);
    const auto residentAfterAllocating = [](std::int64_t ceiling) {
        setHostMemoryCeiling(ceiling);
        allocateOnHost(bytes / 16);
        setHostMemoryCeiling(0);
        return residentHostMemory();
    };
    const std::int64_t withIdleBlock = residentAfterAllocating(std::int64_t{1} << 40);
    CHECK(residentAfterAllocating(1) < withIdleBlock - bytes / 2);
}

TEST(runtime, deviceRequestsAreChecked) {
    CHECK(selectDevice(stream.device().id()).cudaIndex == stream.device().cudaIndex);
    CHECK(freeMemory(stream.device()) > 0);
    for (const char* request : {"gpu", "cuda:", "cuda:-1", "cuda:1x", ""})
        CHECK_THROWS(InvalidArgument, selectDevice(request));
    CHECK_THROWS(DeviceError, selectDevice("cuda:999"));
}

TEST(runtime, theEarliestDeadlineCancels) {
    const CancelToken token;
    token.cancelAt(CancelToken::Clock::now() + std::chrono::hours(1));
    CHECK(!token.cancelled());
    token.cancel();
    token.cancelAt(CancelToken::Clock::now() + std::chrono::hours(1));
    CHECK_THROWS(Cancelled, token.throwIfCancelled());
}

}  // namespace
}  // namespace burstlens
