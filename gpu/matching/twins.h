#pragma once

#include "gpu/matching/matching.h"

namespace burstlens {

/// Neither view is empty. `out` is on the host, with an entry for each query.
void nearestCpu(View<const float> queries, View<const float> candidates, Nearest* out, Stream& stream);
void nearestCuda(View<const float> queries, View<const float> candidates, Nearest* out, Stream& stream);

}  // namespace burstlens
