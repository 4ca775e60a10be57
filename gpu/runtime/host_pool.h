#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace burstlens {

/// Host memory aligned for any vector. Large blocks are reused, because the page faults of fresh memory cost
/// more than most operators. Throws OutOfMemory.
std::shared_ptr<std::byte> allocateOnHost(std::int64_t bytes);
/// How much of what has been freed may wait to be reused. At first 192 MiB.
void limitIdleHostMemory(std::int64_t bytes);
/// While the whole process holds more than this, freed memory goes back to the system. At first it is 0, for no
/// ceiling.
void setHostMemoryCeiling(std::int64_t bytes);

}  // namespace burstlens
