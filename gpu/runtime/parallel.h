#pragma once

#include <functional>

#include "gpu/runtime/region.h"

namespace burstlens {

/// Limits the CPU operators' threads for the whole process. 0 means one per core.
void setThreadLimit(int threads);
int threadLimit();

/// Runs body(0) … body(count − 1) on the CPU's threads. The first exception stops the rest and is rethrown.
void parallelFor(int count, const std::function<void(int)>& body);

/// Runs `body` for each line of the region, in batches that are worth a thread.
void parallelLines(Region region, const std::function<void(int line)>& body);

/// Runs `body` for each piece of the region, cut into blocks of at most `block` pixels.
void parallelBlocks(Region region, Size block, const std::function<void(Region)>& body);

}  // namespace burstlens
