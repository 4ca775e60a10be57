#pragma once

#include "gpu/bench/benchmark.h"

namespace burstlens::bench {

/// The cases that write large GeoTIFFs into a folder: the first view of one, and each command at two sizes.
std::vector<BenchmarkCase> largeFileBenchmarks(const std::function<std::string()>& folder);

}  // namespace burstlens::bench
