#pragma once

#include <functional>

#include "app/inspections/result.h"

namespace burstlens {
class Context;
}  // namespace burstlens

namespace burstlens::bench {

std::vector<std::string> benchmarkNames();

/// Runs the named cases, or the usual ones, and gives each line of their table to `print` as it is ready. With two
/// products in `annotation`, the pair cases fill their annotation with samples; else they make up their own.
io::Json runBenchmarks(std::vector<std::string> names, const std::vector<std::string>& annotation, Context& context,
                       const std::function<void(const std::string&)>& print);

}  // namespace burstlens::bench
