#pragma once

#include "gpu/bench/benchmark.h"

namespace burstlens::bench {

/// Times OpenCV on the job of the case of this name, if it has one, with as many threads as the CPU twins have.
void addOpenCvPeer(const std::string& name, const Stopwatch& stopwatch, Measurement& measurement);

}  // namespace burstlens::bench
