#pragma once

#include "gpu/runtime/device.h"

namespace burstlens::io {

/// Shares the device's memory out among the program, GDAL's cache, freed blocks and tiles, and returns the budget for a
/// Context. `limit` is the user's, for all of these. If it is 0, the budget is at most `usual`.
std::int64_t shareOutMemory(const Device& device, std::int64_t limit, std::int64_t usual);

/// What a command needs besides the pixels of its strips.
struct CommandNeeds {
    std::int64_t demBytes = 0;
    bool writesMap = false;
};

/// Like `shareOutMemory`, for a command, whose limit on the CPU covers the whole process. Its other needs take up to
/// half of that.
std::int64_t shareOutCommandMemory(const Device& device, std::int64_t limit, CommandNeeds needs);

/// Sets how much of the zips' inflated bytes stays in the host's memory. It needs no device, since zips are inflated
/// while that starts. `limit` is the user's, or 0.
void shareOutInflatedMemory(std::int64_t limit);

/// What one file may keep of its decoded chunks. A pair of such files takes the place of GDAL's cache.
std::int64_t decodedChunkAllowance();

}  // namespace burstlens::io
