#pragma once

namespace burstlens::io {

/// How many helper threads may inflate at once, in all zips together. With many cores, one is left to the rest of the
/// program: a thread that sleeps often, as CUDA's start does, would otherwise wait for its turn each time it wakes.
int inflatingCores();

/// Holds one of those cores while it lives. Threads get them in the order in which they asked.
class InflatingCore {
public:
    InflatingCore();
    InflatingCore(const InflatingCore&) = delete;
    InflatingCore& operator=(const InflatingCore&) = delete;
    ~InflatingCore();
};

}  // namespace burstlens::io
