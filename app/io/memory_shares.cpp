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

constexpr std::int64_t programBytes = 96 << 20;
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

std::int64_t shareOutCommandMemory(const Device& device, std::int64_t limit, CommandNeeds needs) {
    // The map's geometry, the strips under its blocks, and its last tiles, which all finish at once.
    constexpr std::int64_t mapBytes = 144 << 20;
    if (device.isCuda()) return shareOutMemory(device, limit, onePassBudget(device));
    // The last eighth is for what the heap takes between two large blocks. A limit near the program's own size
    // cannot be kept.
    setHostMemoryCeiling(limit >= 2 * programBytes ? limit / 8 * 7 : 0);
    const std::int64_t besides = needs.demBytes + (needs.writesMap ? mapBytes : 0);
    return shareOutMemory(device, limit - std::min(besides, limit / 2), onePassBudget(device));
}

}  // namespace burstlens::io
