#include "app/io/memory_shares.h"

#include <cpl_conv.h>
#include <gdal.h>
#include <atomic>

#include "app/engine/context.h"
#include "app/io/files/kept_spans.h"
#include "gpu/runtime/host_pool.h"
#include "gpu/runtime/system.h"

namespace burstlens::io {

namespace {

constexpr std::int64_t largestChunkAllowance = 512 << 20;
std::atomic<std::int64_t> chunkAllowance = largestChunkAllowance;

}  // namespace

std::int64_t decodedChunkAllowance() { return chunkAllowance; }

void shareOutInflatedMemory(std::int64_t limit) {
    constexpr std::int64_t wholeFramePair = std::int64_t{10} << 30;
    // Under a limit, they take the place of GDAL's cache, which a zipped product does not use.
    setInflatedAllowance(std::min(limit > 0 ? limit / 14 : availableHostMemory() / 6, wholeFramePair));
}

std::int64_t shareOutMemory(const Device& device, std::int64_t limit, std::int64_t usual) {
    constexpr std::int64_t programBytes = 96 << 20;
    // The engine caches tiles itself. GDAL only needs room for the blocks of a strip.
    constexpr std::int64_t largestShare = 256 << 20;
    const std::int64_t onHost = limit > 0 && !device.isCuda() ? limit : interactiveBudget(Device());
    const std::int64_t spare = std::max(onHost - programBytes, onHost / 2);
    const std::int64_t share = std::min(spare / 7, largestShare);
    if (CPLGetConfigOption("GDAL_CACHEMAX", nullptr) == nullptr) GDALSetCacheMax64(share);
    limitIdleHostMemory(share);
    chunkAllowance = std::min(spare / 14, largestChunkAllowance);
    // A card's pool grows in steps, and keeps blocks that no longer fit.
    if (device.isCuda()) return limit > 0 ? limit / 8 * 7 : usual;
    // One more share covers blocks that are larger than asked for, and what the allocator holds back.
    // Under a limit, a fourth holds a map's tiles and a zip's spans that are being inflated.
    return limit > 0 ? spare - 4 * share : std::min(spare - 3 * share, usual);
}

}  // namespace burstlens::io
