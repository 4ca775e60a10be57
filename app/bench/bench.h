#pragma once

#include <functional>

#include "app/inspections/result.h"
#include "app/session/bench_request.h"

namespace burstlens {
class Context;
}  // namespace burstlens

namespace burstlens::bench {

std::vector<std::string> benchmarkNames();

/// Runs the request's cases, and gives each line of their table to `print` as it is ready.
io::Json runBenchmarks(const session::BenchRequest& request, Context& context,
                       const std::function<void(const std::string&)>& print);

}  // namespace burstlens::bench
